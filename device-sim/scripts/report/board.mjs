// Building the programs of firmware/measure, and running them under QEMU.

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { ScriptError } from "../../../scripts/run.mjs";
import { buildFirmware } from "../firmware.mjs";
import { QEMU_BOARDS, qemuCommand } from "../qemu.mjs";

export const CORES = Object.keys(QEMU_BOARDS);

/** The smaller boards have SHA-256 alone by default, and share their build with the firmware. */
const OPTIONS = { "cortex-m4": { ANONATTEST_SHA256_ONLY: "ON" } };

/** How the names of firmware/measure spell a curve. */
export const nameInC = (curve) => curve.replace("-", "_");

/** The program that makes the library's calls on each curve. */
const CALLERS = { fp256bn: "measure", "bls12-381": "measure_bls12_381" };

/** The machines of firmware/measure/roomy, as flags in place of a board's `-M`. */
const ROOMY_MACHINES = {
  "cortex-m0plus": ["-M", "microbit", "-global", "nrf51-soc.sram-size=32768"],
  rv32imac: ["-M", "virt", "-bios", "none"],
};

const ABSENT = 0xffffffff;
const ANSWER_HEAD_BYTES = 16;
const HANG_GUARD_MS = 300_000;

export const wordsOf = (bytes) =>
  Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(4 * index));

export const toInteger = (bytes) => BigInt(`0x${bytes.toString("hex")}`);
export const toBytes = (integer, size) =>
  Buffer.from(integer.toString(16).padStart(2 * size, "0"), "hex");

/** Brings a target up to date, and returns the core with the folder of its one build. */
export async function buildFor(core, target) {
  const settings = { options: OPTIONS[core], target };
  const path = await buildFirmware(QEMU_BOARDS[core], settings).catch((error) => {
    throw new ScriptError(`${target} for ${core} did not build\n${error.message}`);
  });
  return { core, folder: dirname(path) };
}

/** As firmware/measure/script.h describes. A field is bytes, text, a flag, or undefined. */
function encodeField(field) {
  const bytes = Buffer.from(typeof field === "boolean" ? [Number(field)] : (field ?? []));
  const encoded = Buffer.alloc(4 + 4 * Math.ceil(bytes.length / 4));
  encoded.writeUInt32LE(field === undefined ? ABSENT : bytes.length);
  bytes.copy(encoded, 4);
  return encoded;
}

/** As firmware/measure/meter.h describes. */
function* decodeAnswers(bytes) {
  for (let rest = bytes; rest.length > 0; ) {
    const [result, instructions, stackBytes, size] = wordsOf(rest.subarray(0, ANSWER_HEAD_BYTES));
    const end = ANSWER_HEAD_BYTES + size;
    yield { result, instructions, stackBytes, output: rest.subarray(ANSWER_HEAD_BYTES, end) };
    rest = rest.subarray(end);
  }
}

/** Gives a program these fields. Returns its `answers`, and what QEMU wrote to `stderr`. */
export async function runScript(build, program, fields, qemuFlags = []) {
  const elf = join(build.folder, `${program}.elf`);
  const [qemu, ...args] = qemuCommand(QEMU_BOARDS[build.core], elf);
  const roomy = program === CALLERS["bls12-381"] && ROOMY_MACHINES[build.core];
  if (roomy) args.splice(args.indexOf("-M"), 2, ...roomy);
  const cwd = mkdtempSync(join(tmpdir(), "anonattest-measure-"));
  try {
    writeFileSync(join(cwd, "script"), Buffer.concat(fields.map(encodeField)));
    writeFileSync(join(cwd, "answers"), "");
    const options = { cwd, timeout: HANG_GUARD_MS };
    const { stderr } = await promisify(execFile)(qemu, [...args, ...qemuFlags], options);
    return { answers: [...decodeAnswers(readFileSync(join(cwd, "answers")))], stderr };
  } catch (error) {
    throw new ScriptError(`${program} failed on ${build.core} (${error.code}): ${error.message}`);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * Makes the calls of firmware/measure/calls.c in order, all of which must succeed. Each is its name
 * and operands, under a key that its answer then has.
 */
export async function makeCalls(build, calls, curve = "fp256bn") {
  const { answers } = await runScript(build, CALLERS[curve], Object.values(calls).flat());
  return Object.fromEntries(
    Object.entries(calls).map(([key, [name]], index) => {
      const { result } = answers[index];
      if (result !== 0) {
        throw new ScriptError(`${key} on ${build.core} gave the result 0x${result.toString(16)}`);
      }
      return [key, { name, ...answers[index] }];
    }),
  );
}

export const worstStack = (answers) => Math.max(...answers.map(({ stackBytes }) => stackBytes));
