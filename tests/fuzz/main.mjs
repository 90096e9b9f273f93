// `npm run fuzz -- [TARGET...] [--minutes N] [--seed N]`. See README.md.

import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { runPackage, ScriptError, whenMain } from "../../scripts/run.mjs";
import { setUp } from "../../scripts/setup.mjs";
import { describeRun } from "./figures.mjs";
import { CURVES, NATIVE_TARGETS, runFuzzer } from "./native.mjs";

const TARGETS = [...NATIVE_TARGETS, "frames", "tpm", "text", "assembler"];
const USAGE = `npm run fuzz -- [${TARGETS.join("|")}]... [--minutes N] [--seed N]`;

function readArguments() {
  const refuse = (cause) => {
    throw new ScriptError(`${cause}\nusage: ${USAGE}`);
  };
  const options = { minutes: { type: "string" }, seed: { type: "string" } };
  let parsed;
  try {
    parsed = parseArgs({ options, allowPositionals: true });
  } catch (error) {
    refuse(error.message);
  }
  const { positionals, values } = parsed;
  const unknown = positionals.find((name) => !TARGETS.includes(name));
  const seconds = 60 * Number(values.minutes ?? 10);
  const seed = Number(values.seed ?? randomInt(1, 2 ** 31));
  if (unknown !== undefined) refuse(`there is no target "${unknown}"`);
  if (!(seconds > 0 && Number.isFinite(seconds))) refuse("--minutes takes a number above 0");
  if (!(Number.isInteger(seed) && seed > 0 && seed < 2 ** 31)) {
    refuse("--seed takes a whole number from 1 to 2147483647");
  }
  return { targets: positionals.length > 0 ? positionals : TARGETS, seconds, seed };
}

async function fuzzNatively(target, { seconds, seed }) {
  for (const curve of CURVES) {
    const figures = await runFuzzer(target, curve, { seed, seconds: seconds / CURVES.length });
    console.log(describeRun(`${target} on ${curve}`, figures));
  }
}

async function fuzzInVitest(target, { seconds, seed }) {
  await setUp();
  const env = { ...process.env, FUZZ_CPU_SECONDS: String(seconds), ANONATTEST_SEED: String(seed) };
  const args = ["run", `tests/fuzz/${target}.test.ts`, "--testTimeout=0", "--silent=false"];
  runPackage("vitest/vitest.mjs", args, { env });
}

await whenMain(import.meta.url, async () => {
  const { targets, ...budget } = readArguments();
  console.log(`seed ${budget.seed}`);
  for (const target of targets) {
    await (NATIVE_TARGETS.includes(target) ? fuzzNatively : fuzzInVitest)(target, budget);
  }
});
