import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createIssuer,
  createMember,
  createRevocationList,
  createVerifier,
} from "@anonattest/sdk/epid";
import { run as runProgram } from "../../../scripts/run.mjs";
import { formatTime, Stopwatch } from "../timing.mjs";

const MEMORY_SCRIPT = fileURLToPath(new URL("../list-memory.mjs", import.meta.url));
const basename = Buffer.from("shop");

export const title =
  "One verification as a list grows, with the ratio to the row above (fastest sample)";

const issuer = await createIssuer();
const { group } = issuer;
const key = issuer.issueKey();

async function listOf(kind, count) {
  const other = await createMember({ group, key: issuer.issueKey() });
  const item = {
    privRl: () => ({ entry: randomBytes(32).fill(0, 0, 1) }),
    sigRl: () => ({ signature: other.sign("") }),
  }[kind];
  const list = await createRevocationList({ kind, group });
  list.add(Array.from({ length: count }, item));
  return list.toBytes();
}

function memoryOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "anonattest-bench-"));
  try {
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const args = ["--expose-gc", MEMORY_SCRIPT, folder];
    return Number(runProgram(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The lists of a series take turns, so that its ratios come from the same minutes. */
async function series(label, kind, counts, samples, named = {}) {
  const cases = [];
  for (const count of counts) {
    const options = { group, ...named, [kind]: await listOf(kind, count) };
    const member = await createMember({ group, key, sigRl: options.sigRl });
    const signature = member.sign("", named);
    const bytes = memoryOf({ ...options, signature });
    cases.push({ count, signature, bytes, verifier: await createVerifier(options) });
  }
  const watch = new Stopwatch();
  for (let sample = 0; sample < samples; sample++) {
    for (const { count, verifier, signature } of cases) {
      const { status } = watch.time(count, () => verifier.verify(signature, ""));
      if (status !== "valid") throw new Error(`${label}: a fresh signature was ${status}`);
    }
  }
  const ratio = (value, above) => (above ? `${(value / above).toFixed(2)}x` : "");
  return cases.map(({ count, bytes }, i) => ({
    list: `${label} of ${count.toLocaleString("en")}`,
    time: formatTime(watch.fastest[count]),
    "time ratio": ratio(watch.fastest[count], watch.fastest[counts[i - 1]]),
    memory: `${(bytes / 1e6).toFixed(2)} MB`,
    "memory ratio": ratio(bytes, cases[i - 1]?.bytes),
  }));
}

export async function run() {
  return [
    ...(await series("PrivRL", "privRl", [1000, 10_000, 100_000, 1_000_000], 3)),
    ...(await series("SigRL", "sigRl", [100, 1000, 10_000], 4)),
    ...(await series("under a basename, PrivRL", "privRl", [0, 100_000], 500, { basename })),
  ];
}
