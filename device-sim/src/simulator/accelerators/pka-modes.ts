/** The PKA's operations: what each reads, what it writes, and how long it takes. */

import type { Chip } from "../peripheral.js";
import {
  type Curve,
  invert,
  isOnCurve,
  multiplyPoint,
  type Point,
  readInteger,
  reduce,
  WORD_BITS,
  WORD_BYTES,
} from "./arithmetic.js";
import { PKA } from "./registers.js";

/** Cycles at 256 bits, which the model uses at every length. */
export const PKA_LATENCIES = {
  // Published by ST.
  radixSquared: 11_848,
  pointCheck: 20_400,
  /** For each bit of the scalar, and again for each 1. ST's 4,924,000 is 384 of these. */
  pointStep: 12_823,
  // Assumed.
  multiply: 1000,
  add: 100,
  invert: 200_000,
};
export type PkaLatencies = typeof PKA_LATENCIES;

/** The Montgomery radix for a modulus of 256 bits. ST does not say which it is. */
export type PkaRadixBits = 256 | 288;

const MAX_MODULUS_BITS = 3136;
const MAX_CURVE_BITS = 640;

interface Result {
  readonly offset: number;
  readonly words: number;
  readonly value: bigint;
}

export interface PkaOperation {
  readonly name: string;
  readonly cycles: number;
  readonly results: readonly Result[];
}

interface Modulus {
  readonly value: bigint;
  readonly bits: number;
}

const wordsFor = (bits: number) => Math.ceil(bits / WORD_BITS);

export class PkaModes {
  readonly #chip: Chip;
  readonly #memory: DataView;
  readonly #latencies: PkaLatencies;
  readonly #extraRadixBits: number;
  #lastRadix = { modulus: 0n, inverse: 0n };

  constructor(chip: Chip, memory: DataView, latencies: PkaLatencies, radixBits: PkaRadixBits) {
    this.#chip = chip;
    this.#memory = memory;
    this.#latencies = latencies;
    this.#extraRadixBits = radixBits - 256;
  }

  /** Reads and checks the inputs of a mode, if it is a known one. */
  prepare(mode: number): PkaOperation | undefined {
    const { add, multiply } = this.#latencies;
    switch (mode) {
      case PKA.MODE_MULTIPLY:
        return this.#combine("multiply", multiply, (a, b, n) => a * b * this.#radixInverse(n));
      case PKA.MODE_ADD:
        return this.#combine("add", add, (a, b) => a + b);
      case PKA.MODE_SUBTRACT:
        return this.#combine("subtract", add, (a, b) => a - b);
      case PKA.MODE_RADIX_SQUARED:
        return this.#squareRadix();
      case PKA.MODE_INVERT:
        return this.#invert();
      case PKA.MODE_POINT_MULTIPLY:
        return this.#multiplyPoint();
      case PKA.MODE_POINT_CHECK:
        return this.#checkPoint();
      default:
        return undefined;
    }
  }

  #combine(
    name: string,
    cycles: number,
    combine: (a: bigint, b: bigint, n: Modulus) => bigint,
  ): PkaOperation {
    const n = this.#modulus(PKA.MODULUS, MAX_MODULUS_BITS);
    const value = combine(this.#residue(PKA.A, n), this.#residue(PKA.B, n), n);
    return { name, cycles, results: [resultAt(PKA.RESULT, value, n)] };
  }

  #squareRadix(): PkaOperation {
    const n = this.#modulus(PKA.MODULUS, MAX_MODULUS_BITS);
    const results = [resultAt(PKA.RADIX_SQUARED, this.#radix(n) ** 2n, n)];
    return { name: "radixSquared", cycles: this.#latencies.radixSquared, results };
  }

  #invert(): PkaOperation {
    const n = this.#modulus(PKA.B, MAX_MODULUS_BITS);
    const a = this.#residue(PKA.A, n);
    const inverse = invert(a, n.value);
    if ((a * inverse) % n.value !== 1n) this.#chip.fault("the PKA's operand has no inverse");
    const results = [resultAt(PKA.RESULT, inverse, n)];
    return { name: "invert", cycles: this.#latencies.invert, results };
  }

  #multiplyPoint(): PkaOperation {
    const { n, curve, point } = this.#curveAndPoint();
    const bits = this.#length(PKA.SCALAR_BITS, MAX_CURVE_BITS);
    const scalar = this.#integer(PKA.SCALAR, bits);
    const ones = scalar.toString(2).replaceAll("0", "").length;
    const [x, y] = multiplyPoint(point, scalar, curve);
    const results = [resultAt(PKA.POINT_X, x, n), resultAt(PKA.POINT_Y, y, n)];
    return { name: "pointMultiply", cycles: (bits + ones) * this.#latencies.pointStep, results };
  }

  #checkPoint(): PkaOperation {
    const { n, curve, point } = this.#curveAndPoint();
    const value = isOnCurve(point, curve, this.#residue(PKA.CURVE_B, n)) ? 0n : 1n;
    const results = [{ offset: PKA.POINT_IS_OFF_CURVE, words: 1, value }];
    return { name: "pointCheck", cycles: this.#latencies.pointCheck, results };
  }

  #curveAndPoint(): { n: Modulus; curve: Curve; point: Point } {
    const n = this.#modulus(PKA.CURVE_PRIME, MAX_CURVE_BITS);
    const isNegative = this.#memory.getUint32(PKA.CURVE_A_IS_NEGATIVE, true);
    if (isNegative > 1) this.#chip.fault("the sign of the PKA's coefficient a is neither 0 nor 1");
    const a = this.#residue(PKA.CURVE_A, n);
    return {
      n,
      curve: { prime: n.value, a: isNegative ? -a : a },
      point: [this.#residue(PKA.POINT_X, n), this.#residue(PKA.POINT_Y, n)],
    };
  }

  #radix({ bits }: Modulus): bigint {
    return 1n << BigInt(WORD_BITS * wordsFor(bits) + this.#extraRadixBits);
  }

  #radixInverse(n: Modulus): bigint {
    if (this.#lastRadix.modulus !== n.value) {
      this.#lastRadix = { modulus: n.value, inverse: invert(this.#radix(n), n.value) };
    }
    return this.#lastRadix.inverse;
  }

  #length(offset: number, most: number): number {
    const bits = this.#memory.getUint32(offset, true);
    if (bits < 1 || bits > most) this.#chip.fault(`a PKA length is not 1 to ${most} bits`);
    return bits;
  }

  #integer(offset: number, bits: number): bigint {
    const words = wordsFor(bits);
    if (this.#memory.getUint32(offset + WORD_BYTES * words, true) !== 0) {
      this.#chip.fault("a PKA operand is not followed by a zero word");
    }
    const value = readInteger(this.#memory, offset, words);
    if (value >> BigInt(bits) !== 0n) this.#chip.fault("a PKA operand exceeds its stated length");
    return value;
  }

  #modulus(offset: number, mostBits: number): Modulus {
    const bits = this.#length(PKA.MODULUS_BITS, mostBits);
    const value = this.#integer(offset, bits);
    if (value % 2n === 0n) this.#chip.fault("the PKA's modulus is even");
    if (value >> BigInt(bits - 1) === 0n) this.#chip.fault("the PKA's modulus is too short");
    return { value, bits };
  }

  #residue(offset: number, n: Modulus): bigint {
    const value = this.#integer(offset, n.bits);
    if (value >= n.value) this.#chip.fault("a PKA operand is not below the modulus");
    return value;
  }
}

function resultAt(offset: number, value: bigint, n: Modulus): Result {
  return { offset, words: wordsFor(n.bits), value: reduce(value, n.value) };
}
