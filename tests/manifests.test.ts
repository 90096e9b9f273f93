import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { AnonattestError, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { anonattest, scratchFolder } from "./support/processes.ts";
import { CASE_FLAGS, casesOf, MANIFESTS, toHex } from "./support/vectors.ts";
import { warmAnonattest } from "./support/warm-cli.ts";

const STATUS_BY_EXIT_CODE = [
  "valid",
  "invalid",
  "revoked-group",
  "revoked-key",
  "revoked-signature",
  "revoked-pseudonym",
  "list-mismatch",
  "untrusted",
  "malformed",
];

/** More than a verifier makes before it builds its tables, so that both paths answer. */
const WARM_UP_CALLS = 200;

async function statusesOf(paths, options) {
  const files = Object.entries(paths).map(([field, path]) => [field, readFileSync(path)]);
  const { sig, msg, ...loaded } = Object.fromEntries(files);
  try {
    const verifier = await createVerifier({ ...loaded, ...options });
    const cold = verifier.verify(sig, msg).status;
    for (let i = 0; i < WARM_UP_CALLS; i++) verifier.verify(new Uint8Array(0), "");
    return new Set([cold, verifier.verify(sig, msg).status]);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    return new Set([error.code]);
  }
}

const flagsOf = (paths) =>
  Object.entries(paths).flatMap(([field, path]) => [CASE_FLAGS[field], path]);

/** The first case of each status gets a process of its own. */
const hasHadProcess = new Set();

describe.each(MANIFESTS.map((path) => [relative(ROOT, path), path]))("%s", (_, manifest) => {
  test.each(casesOf(manifest))("$name is $status", async ({ status, paths }) => {
    expect(await statusesOf(paths)).toEqual(new Set([status]));

    const listsFirst = await statusesOf(paths, { listsFirst: true });
    expect(listsFirst.size).toBe(1);
    expect(listsFirst.has("valid")).toBe(status === "valid");

    const command = hasHadProcess.has(status) ? warmAnonattest : anonattest;
    hasHadProcess.add(status);
    const { stdout, exit } = command(["verify", ...flagsOf(paths)]);
    expect([stdout.split("\n")[0], STATUS_BY_EXIT_CODE[exit]]).toEqual([status, status]);
  });
});

describe.each(["daa", "daa-bls12-381"])(
  "%s, with a batch for the cases that share flags",
  (set) => {
    const batch = join(scratchFolder(), "batch.jsonl");
    const batches = new Map();
    for (const { name, status, paths } of casesOf(
      join(ROOT, `tests/vectors/${set}/manifest.json`),
    )) {
      const { sig, msg, ...shared } = paths;
      const key = JSON.stringify(shared);
      if (!batches.has(key)) batches.set(key, { name, shared, lines: [], statuses: [] });
      const line = { sig: toHex(readFileSync(sig)), msgHex: toHex(readFileSync(msg)) };
      batches.get(key).lines.push(JSON.stringify(line));
      batches.get(key).statuses.push(status);
    }

    test.each([...batches.values()])("the batch of $name", ({ shared, lines, statuses }) => {
      writeFileSync(batch, lines.join("\n"));
      const args = ["verify", "--raw", "--batch", batch, "--workers", "0", ...flagsOf(shared)];
      const { stdout, exit } = warmAnonattest(args);
      expect(stdout.match(/(?<="status":")[a-z-]+/g)).toEqual(statuses);
      expect(STATUS_BY_EXIT_CODE[exit]).toBe(
        statuses.find((status) => status !== "valid") ?? "valid",
      );
    });
  },
);
