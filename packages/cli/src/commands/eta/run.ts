import type { Four, Point, Processor, Stop, TraceEntry } from "@anonattest/eta";
import { Option } from "commander";
import type { CommandDefinition } from "../../command.js";
import { EXIT_CODES, Failure, showPath } from "../../failure.js";
import { countOption, jsonOption, repeatedOption, singleOption } from "../../options.js";
import { WARNING } from "./library.js";
import { pointOption, readPoint, splitAtCommas } from "./points.js";
import {
  type Loaded,
  loadProgram,
  type ProgramFlags,
  programOperand,
  programOptions,
} from "./program.js";
import { jsonReport, type Outcome, type Report, textReport } from "./run-report.js";

interface Flags extends ProgramFlags {
  p?: string;
  q?: string;
  inputs?: string;
  r?: string;
  cycleLimit?: number;
  break?: string[];
  hit?: number;
  steps?: number;
  trace?: boolean;
  registers?: boolean;
  json?: boolean;
}

const MAX_COUNT = 2 ** 32 - 1;
/** A trace is printed in pieces, so that it waits for its reader and stops when that leaves. */
const STEPS_A_PIECE = 1000;

async function finitePoint(loaded: Loaded, flag: string, text = "generator"): Promise<Point> {
  const point = await readPoint(loaded, flag, text);
  if (!point.isInfinity) return point;
  const cause = `${flag} is the point at infinity, which has no coordinates to load`;
  throw new Failure("usage", cause, "give a finite point, or any elements with --inputs");
}

async function readInputs(
  loaded: Loaded,
  flags: Flags,
): Promise<{ inputs: Four; points?: [Point, Point] }> {
  if (flags.inputs === undefined) {
    const p = await finitePoint(loaded, "--p", flags.p);
    const q = await finitePoint(loaded, "--q", flags.q);
    return { inputs: [p.x, p.y, q.x, q.y], points: [p, q] };
  }
  const parts = splitAtCommas(flags.inputs);
  if (parts.length > 4) {
    throw new Failure("usage", `--inputs has ${parts.length} elements`, "bank F holds 1 to 4");
  }
  const [a = 0n, b = 0n, c = 0n, d = 0n] = parts.map((hex, index) =>
    loaded.blaming(`F[${index}] of --inputs`, () => loaded.curve.field.fromHex(hex)),
  );
  return { inputs: [a, b, c, d] };
}

function readR({ eta }: Loaded, text: string): bigint {
  const [, digits] = /^(?:0x)?([0-9a-f]+)$/i.exec(text.replace(/\s/g, "")) ?? [];
  if (digits && 4 * digits.length <= eta.LIMITS.rBits) return BigInt(`0x${digits}`);
  throw new Failure(
    "usage",
    "--r is not an integer in hex",
    `give 1 to ${eta.LIMITS.rBits / 4} digits`,
  );
}

function addressOf({ program }: Loaded, place: string): number {
  const { labels, words } = program;
  const isNumber = /^(\d+|0x[0-9a-f]+)$/i.test(place);
  const address = isNumber ? Number(place) : labels.find(({ name }) => name === place)?.address;
  if (address !== undefined && address < words.length) return address;
  const names = labels.slice(0, 20).map(({ name }) => name);
  const hint = `give an address from 0 to ${words.length - 1}`;
  throw new Failure(
    "usage",
    `--break ${showPath(place)} is no place in the program`,
    names.length > 0 ? `${hint}, or a label: ${names.join(", ")}` : hint,
  );
}

/** Whether its reader is still there. */
const print = (text: string) =>
  new Promise<boolean>((resolve) => process.stdout.write(text, (error) => resolve(!error)));

/** Undefined if the reader of the trace left. */
async function drive(
  processor: Processor,
  breakpoints: number[],
  { hit = 1, steps = Number.POSITIVE_INFINITY, trace: hasTrace }: Flags,
  report: Report,
): Promise<Stop | undefined> {
  // A run never stops where it starts, but a user who breaks at address 0 expects it to.
  let hitsLeft = breakpoints.includes(0) ? hit - 1 : hit;
  let stepsLeft = steps;
  let text = report.start;
  const count = (entry: TraceEntry) => {
    stepsLeft--;
    if (hasTrace) text += report.entry(entry);
  };
  const trace = hasTrace || Number.isFinite(steps) ? count : undefined;
  for (let stop: Stop = "steps"; ; ) {
    if (text && !(await print(text))) return undefined;
    text = "";
    if (hitsLeft === 0) return "breakpoint";
    if (stop === "halted" || stop === "faulted") return stop;
    if (stepsLeft === 0) return "steps";
    const maxSteps = hasTrace ? Math.min(stepsLeft, STEPS_A_PIECE) : stepsLeft;
    stop = processor.run({ breakpoints, maxSteps, trace });
    if (stop === "breakpoint") hitsLeft--;
  }
}

function matchOf({ curve }: Loaded, result: Four, points: [Point, Point]): Outcome["match"] {
  const is = (four: Four) => four.every((value, index) => value === result[index]);
  if (is(curve.pair(...points).coefficients)) return "pairing";
  return is(curve.pairRonan(...points)) ? "ronan" : "neither";
}

export const run: CommandDefinition<Flags> = {
  name: "run",
  summary: "run a program on the simulator of the pairing processor",
  operand: programOperand,
  options: [
    ...programOptions(),
    pointOption("--p", "the point in F[0,1] (default: generator)"),
    pointOption("--q", "the point in F[2,3] (default: generator)"),
    singleOption("--inputs <hex,...>", "instead, up to four elements for bank F", String).conflicts(
      ["p", "q"],
    ),
    singleOption("--r <hex>", "the register R, for Jz (default: the order r)", String),
    countOption(
      "--cycle-limit <n>",
      "fault rather than pass it (default: 1000000)",
      "a number of cycles",
      MAX_COUNT,
    ),
    repeatedOption("--break <place>", "stop before this label or address; repeatable", String),
    countOption("--hit <n>", "stop only the nth time at a breakpoint", "a count", MAX_COUNT, 1),
    countOption("--steps <n>", "stop after this many instructions", "a count", MAX_COUNT),
    new Option("--trace", "print each instruction, with what it wrote"),
    new Option("--registers", "print every register at the halt, not only bank G"),
    jsonOption(),
  ],
  help: `
${WARNING}

It exits 1 at a fault, such as an illegal word or an endless loop, and 8 if the
program does not assemble.

Example:
  anonattest eta run --program barreto-beuchat
  anonattest eta run --program ronan --m 11 --steps 20 --trace`,

  async run(flags, files, [path]) {
    if (flags.hit && !flags.break) {
      throw new Failure("usage", "--hit has no breakpoint to count", "add --break");
    }
    const loaded = await loadProgram(flags, files, path);
    const { eta, curve, name, program } = loaded;
    const { inputs, points } = await readInputs(loaded, flags);
    const r = flags.r === undefined ? undefined : readR(loaded, flags.r);
    const breakpoints = (flags.break ?? []).map((place) => addressOf(loaded, place));
    const { cycleLimit, trace = false, registers = false } = flags;
    const processor = eta.createProcessor(curve, program.words, { inputs, r, cycleLimit });
    const report = flags.json ? jsonReport(curve, trace) : textReport(curve, trace, registers);

    const stop = await drive(processor, breakpoints, flags, report);
    if (!stop) return EXIT_CODES.unfinished;
    const state = processor.state();
    const line = program.lines[state.address];
    const match = stop === "halted" && points ? matchOf(loaded, state.banks.G, points) : undefined;
    await print(report.end({ stop, state, words: program.words.length, line, match }));
    if (!state.fault) return 0;
    const callLine = program.callLines[state.address];
    const call = callLine === line ? "" : `\n  in a macro called at ${name}:${callLine}`;
    const cause = `${line ? `${name}:${line}` : name}: ${state.fault.message}${call}`;
    const flag = state.fault.kind === "cycle-limit" ? " with --cycle-limit" : "";
    throw new Failure("invalid", cause, state.fault.hint + flag);
  },
};
