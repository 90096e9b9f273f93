import { invert } from "./integers.js";

/** base^exponent. A negative exponent needs a base that has an inverse. */
export type Power = readonly [base: bigint, exponent: bigint];

/** base, base^3, ..., base^(2^width - 1). */
interface Table {
  readonly width: number;
  readonly oddPowers: readonly bigint[];
}

/** The exponent of a fixed base is cut into pieces as long as e, the longest on any other base. */
const PIECE_BITS = 368;
const FIXED_WIDTH = 8;

/** The width that makes a table and its use cheapest together. */
const widthFor = (bits: number) => (bits > 672 ? 6 : bits > 240 ? 5 : 4);

/** Products of powers, by sliding windows that share their squarings. */
export class Modulus {
  readonly value: bigint;
  /** Table i is for base^(2^(i * PIECE_BITS)). Each is built when first needed. */
  readonly #fixed: Map<bigint, Table[]>;

  constructor(value: bigint, fixedBases: readonly bigint[] = []) {
    this.value = value;
    this.#fixed = new Map(fixedBases.map((base) => [base, []]));
  }

  power(base: bigint, exponent: bigint): bigint {
    return this.product([[base, exponent]]);
  }

  product(powers: readonly Power[]): bigint {
    // The factors at index i are still to be squared i times.
    const factors: bigint[][] = [];
    for (const [{ width, oddPowers }, exponent] of powers.flatMap((power) => this.#split(power))) {
      const digits = exponent.toString(2);
      for (let start = digits.indexOf("1"); start >= 0; ) {
        const end = digits.lastIndexOf("1", start + width - 1) + 1;
        const window = Number.parseInt(digits.slice(start, end), 2);
        const squarings = digits.length - end;
        factors[squarings] ??= [];
        factors[squarings].push(oddPowers[window >> 1] as bigint);
        start = digits.indexOf("1", end);
      }
    }
    let result = 1n;
    for (let squarings = factors.length - 1; squarings >= 0; squarings--) {
      result = (result * result) % this.value;
      for (const factor of factors[squarings] ?? []) result = (result * factor) % this.value;
    }
    return result;
  }

  /** The same power, as tables with exponents that are not negative. */
  #split([base, exponent]: Power): [Table, bigint][] {
    if (exponent < 0n) return this.#split([invert(base, this.value), -exponent]);
    const tables = this.#fixed.get(base);
    if (!tables) return [[this.#table(base, widthFor(exponent.toString(2).length)), exponent]];

    const pieces: [Table, bigint][] = [];
    for (let rest = exponent; rest > 0n; rest >>= BigInt(PIECE_BITS)) {
      const table = tables[pieces.length] ?? this.#extend(tables, base);
      pieces.push([table, BigInt.asUintN(PIECE_BITS, rest)]);
    }
    return pieces;
  }

  #extend(tables: Table[], base: bigint): Table {
    let next = tables.at(-1)?.oddPowers[0] ?? base;
    if (tables.length > 0) {
      for (let bit = 0; bit < PIECE_BITS; bit++) next = (next * next) % this.value;
    }
    const table = this.#table(next, FIXED_WIDTH);
    tables.push(table);
    return table;
  }

  #table(base: bigint, width: number): Table {
    const square = (base * base) % this.value;
    let power = base % this.value;
    const oddPowers = [power];
    while (oddPowers.length < 2 ** (width - 1)) {
      power = (power * square) % this.value;
      oddPowers.push(power);
    }
    return { width, oddPowers };
  }
}
