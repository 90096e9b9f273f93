import barretoBeuchat from "../../../../core/eta/programs/barreto-beuchat.asm";
import ronan from "../../../../core/eta/programs/ronan.asm";
import { Curve } from "../curve.js";
import { Gt, Point } from "../groups.js";
import { wrongType } from "../inputs.js";
import { call } from "../wasm.js";
import { consume } from "./ownership.js";
import type { BuiltInProgram, ProgramName } from "./types.js";

const builtIn = (title: string, source: string, cycles: number, words: number): BuiltInProgram =>
  Object.freeze({ title, source, paper: Object.freeze({ cycles, words }) });

/** The first leaves `curve.pair` in bank G, and the second `curve.pairRonan`, on every curve. */
export const PROGRAMS: Readonly<Record<ProgramName, BuiltInProgram>> = Object.freeze({
  "barreto-beuchat": builtIn("Barreto-Beuchat", barretoBeuchat, 51_500, 331),
  ronan: builtIn("Ronan", ronan, 57_600, 643),
});

export interface PairingRun {
  /** What `curve.pair` gives, whichever program ran. */
  readonly pairing: Gt;
  readonly cycles: number;
  /** The size of the program. */
  readonly words: number;
  readonly multiplications: number;
  /** The cycles in which the multiplier worked. */
  readonly multiplierCycles: number;
}

/**
 * e(p, q) on the simulator, which is not constant time. The host converts Ronan's result. For the
 * point at infinity, which has no coordinates to load, it answers 1 in no cycles.
 *
 * @example
 * const { pairing, cycles } = pairOnProcessor(curve, "ronan", p, q);
 */
export function pairOnProcessor(curve: Curve, name: ProgramName, p: Point, q: Point): PairingRun {
  const { core } = Curve.check(curve);
  if (typeof name !== "string") throw wrongType("name", "a key of PROGRAMS", name);
  const encode = (point: Point, input: string) => Point.check(curve, point, input).toBytes();
  const run = call(() => core.pair_on_processor(name, encode(p, "p"), encode(q, "q")));
  return consume(run, ({ pairing, counts }) => {
    const [cycles = 0, words = 0, multiplications = 0, multiplierCycles = 0] = counts;
    return {
      pairing: Gt.trusted(curve, pairing),
      cycles,
      words,
      multiplications,
      multiplierCycles,
    };
  });
}
