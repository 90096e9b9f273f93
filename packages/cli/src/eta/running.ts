/** `eta run`: from its flags to a processor that has stopped. */

import type { Four, Point, Processor, Stop, TraceEntry } from "@anonattest/eta";
import { Failure } from "../failure.js";
import { showPath } from "../terminal/escaping.js";
import { readPoint, splitAtCommas } from "./points.js";
import type { Loaded, ProgramFlags } from "./program.js";
import type { Outcome, Report } from "./run-report.js";

export interface RunFlags extends ProgramFlags {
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

/** A trace is printed in pieces, so that it waits for its reader and stops when that leaves. */
const STEPS_A_PIECE = 1000;

async function finitePoint(loaded: Loaded, flag: string, text = "generator"): Promise<Point> {
  const point = await readPoint(loaded, flag, text);
  if (!point.isInfinity) return point;
  const cause = `${flag} is the point at infinity, which has no coordinates to load`;
  throw new Failure("usage", cause, "give a finite point, or any elements with --inputs");
}

export async function readInputs(
  loaded: Loaded,
  flags: RunFlags,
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

export function readR({ eta }: Loaded, text: string): bigint {
  const [, digits] = /^(?:0x)?([0-9a-f]+)$/i.exec(text.replace(/\s/g, "")) ?? [];
  if (digits && 4 * digits.length <= eta.LIMITS.rBits) return BigInt(`0x${digits}`);
  throw new Failure(
    "usage",
    "--r is not an integer in hex",
    `give 1 to ${eta.LIMITS.rBits / 4} digits`,
  );
}

export function addressOf({ program }: Loaded, place: string): number {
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
export const print = (text: string) =>
  new Promise<boolean>((resolve) => process.stdout.write(text, (error) => resolve(!error)));

/** Undefined if the reader of the trace left. */
export async function drive(
  processor: Processor,
  breakpoints: number[],
  { hit = 1, steps = Number.POSITIVE_INFINITY, trace: hasTrace }: RunFlags,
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

export function matchOf({ curve }: Loaded, result: Four, points: [Point, Point]): Outcome["match"] {
  const is = (four: Four) => four.every((value, index) => value === result[index]);
  if (is(curve.pair(...points).coefficients)) return "pairing";
  return is(curve.pairRonan(...points)) ? "ronan" : "neither";
}
