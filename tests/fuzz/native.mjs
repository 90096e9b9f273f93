// Building and running the libFuzzer programs of native/. Each target has one for each curve.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join, sep } from "node:path";
import { text } from "node:stream/consumers";
import { buildTarget } from "../../scripts/cmake.mjs";
import { ROOT, ScriptError } from "../../scripts/run.mjs";
import { toolchainEnv } from "../../scripts/toolchain.mjs";

const HERE = join(ROOT, "tests/fuzz");

export const CURVES = ["fp256bn", "bls12-381"];

/** The most bytes in an input of each target. */
const INPUT_BYTES = { epid: 8192, daa: 4096, fields: 400, uart: 8192 };
export const NATIVE_TARGETS = Object.keys(INPUT_BYTES);

async function buildFuzzer(target, curve) {
  const configure = [
    "cmake",
    `-S${join(HERE, "native")}`,
    "-DCMAKE_C_COMPILER=clang",
    "-DCMAKE_BUILD_TYPE=None",
    `-DFIRMWARE_CURVE=${curve}`,
  ];
  return join(await buildTarget(join(HERE, "build", curve), configure, target), target);
}

/**
 * Runs one program for so many `runs`, or `seconds` of CPU time, and returns its figures. A timed
 * run shows its progress. No corpus is kept: another build's valid samples would look like forgeries.
 */
export async function runFuzzer(target, curve, { seed, runs = -1, seconds }) {
  const program = await buildFuzzer(target, curve);
  const findings = join(HERE, "build/findings", `${target}-${curve}`);
  mkdirSync(findings, { recursive: true });
  const args = [
    ...[`-seed=${seed}`, `-runs=${runs}`, `-max_len=${INPUT_BYTES[target]}`, "-len_control=0"],
    ...["-timeout=300", "-report_slow_units=300", "-detect_leaks=0", "-reload=0", "-print_funcs=0"],
    `-artifact_prefix=${findings}${sep}`,
    `-verbosity=${seconds ? 1 : 0}`,
  ];
  const child = spawn(program, args, {
    env: { ...toolchainEnv(), FUZZ_CPU_SECONDS: String(seconds ?? 0) },
    stdio: ["ignore", "pipe", seconds ? "inherit" : "pipe"],
  });
  const [[status], figures, log] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    child.stderr ? text(child.stderr) : "",
  ]);
  if (status !== 0) {
    throw new ScriptError(
      `${log}${target} failed on ${curve}. To see it again, give ${program} the file in ${findings}`,
    );
  }
  const { outcomes, ...totals } = JSON.parse(figures);
  const steps = {};
  for (const [step, outcome, count] of outcomes) steps[step] = { ...steps[step], [outcome]: count };
  return { ...totals, steps };
}
