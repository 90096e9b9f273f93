/** The elements of G1 and GT. A `Curve` makes them, so each is known to be of order r. */

import type { Curve } from "./curve.js";
import type { Four } from "./encoding.js";
import { EtaError } from "./errors.js";
import { wrongType } from "./inputs.js";

/** @internal */
export const INFINITY_BYTES = Uint8Array.of(0);

function checkSameCurve(expected: Curve, found: Curve, input: string): void {
  if (found.m === expected.m && found.b === expected.b) return;
  const name = ({ m, b }: Curve) => `m = ${m}, b = ${b}`;
  const message = `${input}: it is of the curve with ${name(found)}, not ${name(expected)}`;
  throw new EtaError("other-curve", message, "make all values with one curve");
}

/** Any integer, brought into [0, r). */
function encodeScalar({ encoding, r }: Curve, k: unknown): Uint8Array {
  if (typeof k !== "bigint") throw wrongType("k", "a bigint", k);
  return encoding.encodeScalar(((k % r) + r) % r);
}

/** A point of G1. */
export class Point {
  readonly #curve: Curve;
  /** Both coordinates are zero at infinity. */
  readonly x: bigint;
  readonly y: bigint;
  readonly isInfinity: boolean;

  private constructor(curve: Curve, bytes: Uint8Array) {
    this.#curve = curve;
    this.isInfinity = bytes.length === INFINITY_BYTES.length;
    this.x = this.isInfinity ? 0n : curve.encoding.decode(bytes, 0);
    this.y = this.isInfinity ? 0n : curve.encoding.decode(bytes, 1);
    Object.freeze(this);
  }

  /** @internal For the encoding of what is known to be of G1. */
  static trusted(curve: Curve, bytes: Uint8Array): Point {
    return new Point(curve, bytes);
  }

  /** @internal The value, if it is a point of this curve. */
  static check(curve: Curve, value: unknown, input: string): Point {
    if (!(#curve in Object(value))) throw wrongType(input, "a Point", value);
    checkSameCurve(curve, (value as Point).#curve, input);
    return value as Point;
  }

  add(other: Point): Point {
    const curve = this.#curve;
    const addend = Point.check(curve, other, "other");
    return new Point(curve, curve.core.add(this.toBytes(), addend.toBytes()));
  }

  /** -(x, y) = (x, y + 1) */
  negate(): Point {
    if (this.isInfinity) return this;
    return new Point(this.#curve, this.#curve.encoding.encode({ x: this.x, y: this.y ^ 1n }));
  }

  /** k may be any integer. It always uses the constant-time multiplier. */
  multiply(k: bigint): Point {
    const curve = this.#curve;
    return new Point(curve, curve.core.multiply(this.toBytes(), encodeScalar(curve, k)));
  }

  equals(other: Point): boolean {
    const { x, y, isInfinity } = Point.check(this.#curve, other, "other");
    return x === this.x && y === this.y && isInfinity === this.isInfinity;
  }

  /** x then y, or one zero byte at infinity. */
  toBytes(): Uint8Array {
    if (this.isInfinity) return INFINITY_BYTES.slice();
    return this.#curve.encoding.encode({ x: this.x, y: this.y });
  }
}

/** A value of the pairing. */
export class Gt {
  readonly #curve: Curve;
  /** Of 1, u, v and uv. */
  readonly coefficients: Four;

  private constructor(curve: Curve, bytes: Uint8Array) {
    this.#curve = curve;
    this.coefficients = curve.encoding.decodeFour(bytes);
    Object.freeze(this);
  }

  /** @internal For the encoding of what is known to be of GT. */
  static trusted(curve: Curve, bytes: Uint8Array): Gt {
    return new Gt(curve, bytes);
  }

  /** @internal The value, if it is of this curve's GT. */
  static check(curve: Curve, value: unknown, input: string): Gt {
    if (!(#curve in Object(value))) throw wrongType(input, "a Gt", value);
    checkSameCurve(curve, (value as Gt).#curve, input);
    return value as Gt;
  }

  multiply(other: Gt): Gt {
    const curve = this.#curve;
    const factor = Gt.check(curve, other, "other");
    return new Gt(curve, curve.core.gt_multiply(this.toBytes(), factor.toBytes()));
  }

  /** k may be any integer. It always uses the constant-time multiplier. */
  power(k: bigint): Gt {
    const curve = this.#curve;
    return new Gt(curve, curve.core.gt_power(this.toBytes(), encodeScalar(curve, k)));
  }

  invert(): Gt {
    return new Gt(this.#curve, this.#curve.core.gt_invert(this.toBytes()));
  }

  equals(other: Gt): boolean {
    const { coefficients } = Gt.check(this.#curve, other, "other");
    return coefficients.every((coefficient, i) => coefficient === this.coefficients[i]);
  }

  /** The coefficients, one after another. */
  toBytes(): Uint8Array {
    return this.#curve.encoding.encodeFour(this.coefficients, "coefficients");
  }
}
