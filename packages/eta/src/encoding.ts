/** Between bigints and the big-endian bytes that the module takes and gives. */

import { EtaError } from "./errors.js";
import { wrongType } from "./inputs.js";

/** The four coefficients of a value in GF(q^4), or the four registers of a bank. */
export type Four = readonly [bigint, bigint, bigint, bigint];

const HEX_OF_BYTE = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** For the digits that `toString(16)` writes. */
function hexToBytes(hex: string): Uint8Array {
  const digit = (index: number) => {
    const code = hex.charCodeAt(index);
    return (code & 15) + 9 * (code >> 6);
  };
  return new Uint8Array(hex.length / 2).map((_, i) => (digit(2 * i) << 4) | digit(2 * i + 1));
}

/** @internal For one field, whose elements and scalars all take ceil(m / 8) bytes. */
export class Encoding {
  readonly m: number;
  readonly size: number;

  constructor(m: number) {
    this.m = m;
    this.size = Math.ceil(m / 8);
  }

  /** The value, if it is an element. `subject` begins the sentence that refuses it. */
  check(value: unknown, input: string, subject = `${input}: the element`): bigint {
    if (typeof value !== "bigint") throw wrongType(input, "a bigint", value);
    if (BigInt.asUintN(this.m, value) === value) return value;
    const fault = value < 0n ? "is negative" : `has a bit at or above position ${this.m}`;
    const hint = `check that it is whole, big-endian, and made for m = ${this.m}`;
    throw new EtaError("element-range", `${subject} ${fault}`, hint);
  }

  #pad(value: bigint): string {
    return value.toString(16).padStart(2 * this.size, "0");
  }

  hex(value: unknown, input: string): string {
    return this.#pad(this.check(value, input));
  }

  /** The elements, one after another. The keys name them in errors. */
  encode(elements: Readonly<Record<string, unknown>>): Uint8Array {
    const digits = Object.entries(elements).map(([input, value]) => this.hex(value, input));
    return hexToBytes(digits.join(""));
  }

  /** For a k below r. That may have m + 1 bits, for which an odd m leaves room. */
  encodeScalar(k: bigint): Uint8Array {
    return hexToBytes(this.#pad(k));
  }

  encodeFour(four: unknown, input: string): Uint8Array {
    if (!Array.isArray(four) || four.length !== 4) throw wrongType(input, "four bigints", four);
    return this.encode(Object.fromEntries([0, 1, 2, 3].map((i) => [`${input}[${i}]`, four[i]])));
  }

  /** The element at this index. */
  decode(bytes: Uint8Array, index = 0): bigint {
    const element = bytes.subarray(index * this.size, (index + 1) * this.size);
    return BigInt(element.reduce((hex, byte) => hex + HEX_OF_BYTE[byte], "0x"));
  }

  decodeFour(bytes: Uint8Array): Four {
    const at = (index: number) => this.decode(bytes, index);
    return Object.freeze([at(0), at(1), at(2), at(3)] as const);
  }
}
