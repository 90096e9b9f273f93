/** The paper's gate counts, and the model of its multiplier. */

import { Curve } from "../curve.js";
import type { Encoding } from "../encoding.js";
import { checkOptions } from "../inputs.js";
import { wasm } from "../wasm.js";
import { checkInteger } from "./limits.js";
import { Owned } from "./ownership.js";
import type { GateCounts, GateOptions, Gates } from "./types.js";

function gatesOf(counts: Uint32Array, row = 0): Gates {
  const [xors = 0, ands = 0, ors = 0, multiplexers = 0, registers = 0] = counts.subarray(5 * row);
  return { xors, ands, ors, multiplexers, registers };
}

const checkLevels = (core: wasm.Curve, levels: unknown) =>
  checkInteger(levels, "levels", 0, core.max_levels());

/**
 * The paper's Tables 2 and 3, with `levels` of Karatsuba in the multiplier's core: its s.
 *
 * @example
 * gateCounts(curve, 4).total.xors;
 */
export function gateCounts(curve: Curve, levels: number, options: GateOptions = {}): GateCounts {
  const { core } = Curve.check(curve);
  checkOptions(options, "gateCounts", ["formula"]);
  const { formula = "derived" } = options;
  if (formula !== "derived" && formula !== "printed") {
    throw new TypeError("formula must be one of: derived, printed");
  }
  const counts = core.gate_counts(checkLevels(core, levels), formula === "printed");
  return {
    addition: gatesOf(counts, 0),
    multiplication: gatesOf(counts, 1),
    squaring: gatesOf(counts, 2),
    squareRoot: gatesOf(counts, 3),
    datapath: gatesOf(counts, 4),
    total: gatesOf(counts, 5),
    maxLevels: core.max_levels(),
  };
}

/** The serial Karatsuba multiplier, wire by wire. `createSerialMultiplier` makes it. */
export class SerialMultiplier {
  readonly #encoding: Encoding;
  readonly #owned: Owned<wasm.SerialMultiplier>;
  /** The ANDs and XORs of its core, counted as the model wires them. */
  readonly coreGates: Gates;

  /** @internal */
  constructor({ core, encoding }: Curve, levels: number) {
    this.#encoding = encoding;
    this.#owned = new Owned("multiplier", new wasm.SerialMultiplier(core, levels));
    this.coreGates = gatesOf(this.#owned.core.core_gates());
  }

  /** Splits the factors into its input registers. It abandons any multiplication under way. */
  load(a: bigint, b: bigint): void {
    this.#owned.core.load(this.#encoding.encode({ a, b }));
  }

  /** One cycle, in which the core makes one of the nine products. */
  clock(): void {
    this.#owned.core.clock();
  }

  /** The latest finished product, and the cycles until it is that of the last `load`. */
  state(): { readonly product: bigint; readonly busyFor: number } {
    const { core } = this.#owned;
    return { product: this.#encoding.decode(core.product()), busyFor: core.busy_for() };
  }

  /** Frees its memory now, rather than when it is collected as garbage. */
  dispose(): void {
    this.#owned.dispose();
  }
}

/**
 * At rest, with a product of zero. It is slow, and not constant time.
 *
 * @example
 * const multiplier = createSerialMultiplier(curve, 4);
 * multiplier.load(a, b);
 * for (let cycle = 0; cycle < 9; cycle++) multiplier.clock();
 */
export function createSerialMultiplier(curve: Curve, levels: number): SerialMultiplier {
  return new SerialMultiplier(curve, checkLevels(Curve.check(curve).core, levels));
}
