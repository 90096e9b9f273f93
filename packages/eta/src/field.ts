import type { Curve } from "./curve.js";
import type { Four } from "./encoding.js";
import { parseHex } from "./hex.js";

/** GF(2^m). Bit i of an element is its coefficient of z^i. It is for public values. */
export interface Field {
  add(a: bigint, b: bigint): bigint;
  multiply(a: bigint, b: bigint): bigint;
  square(a: bigint): bigint;
  sqrt(a: bigint): bigint;
  /** Zero gives zero, as on the processor. */
  invert(a: bigint): bigint;
  /** Two digits for each of ceil(m / 8) bytes. */
  toHex(a: bigint): string;
  /** Also with "0x", quotes, capitals, separators, line breaks or any number of leading zeros. */
  fromHex(text: string): bigint;
}

/** GF(q^4), as coefficients of 1, u, v and uv, where u^2 = u + 1 and v^2 = v + u. */
export interface Tower {
  multiply(a: Four, b: Four): Four;
  square(a: Four): Four;
  /** a^q */
  frobenius(a: Four): Four;
  /** Zero gives zero. */
  invert(a: Four): Four;
}

/** @internal */
export function fieldOf({ core, encoding }: Curve): Field {
  const decode = (bytes: Uint8Array) => encoding.decode(bytes);
  return Object.freeze<Field>({
    add: (a, b) => encoding.check(a, "a") ^ encoding.check(b, "b"),
    multiply: (a, b) => decode(core.field_multiply(encoding.encode({ a }), encoding.encode({ b }))),
    square: (a) => decode(core.field_square(encoding.encode({ a }))),
    sqrt: (a) => decode(core.field_sqrt(encoding.encode({ a }))),
    invert: (a) => decode(core.field_invert(encoding.encode({ a }))),
    toHex: (a) => encoding.hex(a, "a"),
    fromHex: (text) => encoding.check(parseHex(text), "text", "the hex"),
  });
}

/** @internal */
export function towerOf({ core, encoding }: Curve): Tower {
  const encode = (four: Four, input = "a") => encoding.encodeFour(four, input);
  return Object.freeze<Tower>({
    multiply: (a, b) => encoding.decodeFour(core.tower_multiply(encode(a), encode(b, "b"))),
    square: (a) => encoding.decodeFour(core.tower_square(encode(a))),
    frobenius: (a) => encoding.decodeFour(core.tower_frobenius(encode(a))),
    invert: (a) => encoding.decodeFour(core.tower_invert(encode(a))),
  });
}
