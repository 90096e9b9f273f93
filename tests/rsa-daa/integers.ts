import { randomBytes } from "node:crypto";

export const bytesFor = (bits: number) => Math.ceil(bits / 8);

/** Whether 0 <= value < 2^bits. */
export const fits = (value: bigint, bits: number) => BigInt.asUintN(bits, value) === value;

/** Big-endian, as is `toBytes`. */
export const toInteger = (bytes: Uint8Array) => BigInt(`0x0${Buffer.from(bytes).toString("hex")}`);

export function toBytes(value: bigint, bits: number): Buffer {
  const size = bytesFor(bits);
  if (!fits(value, 8 * size)) throw new RangeError(`a value does not fit in ${size} bytes`);
  return Buffer.from(value.toString(16).padStart(2 * size, "0"), "hex");
}

export const randomBits = (bits: number) =>
  BigInt.asUintN(bits, toInteger(randomBytes(bytesFor(bits))));

/** The remainder that is not negative. */
export const mod = (value: bigint, modulus: bigint) => ((value % modulus) + modulus) % modulus;

export function invert(value: bigint, modulus: bigint): bigint {
  // Each remainder is its factor times `value`.
  let [remainder, nextRemainder] = [modulus, mod(value, modulus)];
  let [factor, nextFactor] = [0n, 1n];
  while (nextRemainder !== 0n) {
    const quotient = remainder / nextRemainder;
    [remainder, nextRemainder] = [nextRemainder, remainder - quotient * nextRemainder];
    [factor, nextFactor] = [nextFactor, factor - quotient * nextFactor];
  }
  if (remainder !== 1n) throw new RangeError("a value has no inverse");
  return mod(factor, modulus);
}

export function mapValues<Name extends string, From, To>(
  record: Record<Name, From>,
  change: (value: From, name: Name) => To,
): Record<Name, To> {
  const names = Object.keys(record) as Name[];
  const entries = names.map((name) => [name, change(record[name], name)]);
  return Object.fromEntries(entries);
}
