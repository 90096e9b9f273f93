/** One run of a program, from its start to a halt or a fault. */

import {
  type Curve,
  createProcessor,
  type Four,
  type Point,
  type Processor,
  type TraceEntry,
} from "@anonattest/eta";
import { addressesOf, type Breakpoint } from "../breakpoints.js";
import { type Match, type Snapshot, TIMELINE_CYCLES, type Word } from "../model.js";

const NO_OPERATION = 0;

const areSame = (one: Four, other: Four) => one.every((value, index) => value === other[index]);

export class Machine {
  readonly #curve: Curve;
  readonly #words: readonly Word[];
  readonly #points: readonly [Point, Point] | undefined;
  readonly #processor: Processor;
  /** A twin that goes first, untraced and so much faster, to find what is worth tracing. */
  readonly #scout: Processor;
  #trace: TraceEntry[] = [];

  /** Without words or points it only has registers to show. */
  constructor(
    curve: Curve,
    words: readonly Word[],
    points: readonly [Point, Point] | undefined,
    cycleLimit: number,
  ) {
    this.#curve = curve;
    this.#words = words;
    this.#points = points;
    const values = words.length > 0 ? words.map(({ value }) => value) : [NO_OPERATION];
    const inputs = points && ([points[0].x, points[0].y, points[1].x, points[1].y] as const);
    this.#processor = createProcessor(curve, values, { inputs, cycleLimit });
    this.#scout = createProcessor(curve, values, { inputs, cycleLimit });
  }

  /** Runs at most `maxSteps` instructions. A breakpoint does not hold back the first. */
  advance(maxSteps: number, breakpoints: readonly Breakpoint[]): Snapshot {
    const addresses = addressesOf(breakpoints, this.#words);
    const trace = (entry: TraceEntry) => void this.#trace.push(entry);
    const runsThrough = this.#scout.run({ breakpoints: addresses, maxSteps }) === "steps";
    const unseen = runsThrough ? Math.max(0, maxSteps - TIMELINE_CYCLES) : 0;
    this.#processor.run({ maxSteps: unseen });
    this.#processor.run({ breakpoints: addresses, maxSteps: maxSteps - unseen, trace });
    this.#trace = this.#trace.slice(-TIMELINE_CYCLES);
    const snapshot = this.snapshot();
    // Also if the steps ran out just there, since the next call would pass it.
    const isAtBreakpoint = snapshot.status === "ready" && addresses.has(snapshot.address);
    return { ...snapshot, isAtBreakpoint };
  }

  snapshot(): Snapshot {
    const { banks, fs, gs, r, multiplier, ...counts } = this.#processor.state();
    const toHex = (element: bigint) => this.#curve.field.toHex(element);
    const inBanks = Object.entries(banks).flatMap(([bank, values]) =>
      values.map((value, index) => [`${bank}[${index}]`, toHex(value)]),
    );
    return {
      ...counts,
      registers: {
        ...Object.fromEntries(inBanks),
        Fs: toHex(fs),
        Gs: toHex(gs),
        R: r.toString(16),
      },
      multiplier: {
        busyFor: multiplier.busyFor,
        operands: [toHex(multiplier.operands[0]), toHex(multiplier.operands[1])],
        product: toHex(multiplier.product),
      },
      trace: this.#trace.map(({ writes, ...entry }) => ({
        ...entry,
        written: writes.map(({ register }) => register),
      })),
      isAtBreakpoint: false,
      match: counts.status === "halted" ? this.#matchOf(banks.G) : undefined,
    };
  }

  dispose(): void {
    this.#processor.dispose();
    this.#scout.dispose();
  }

  #matchOf(result: Four): Match {
    if (!this.#points) return "neither";
    if (areSame(result, this.#curve.pair(...this.#points).coefficients)) return "pairing";
    return areSame(result, this.#curve.pairRonan(...this.#points)) ? "ronan" : "neither";
  }
}
