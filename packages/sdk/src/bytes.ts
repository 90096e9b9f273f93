/** Runs of bytes. Only `concat` is fit for a secret: the others branch or index on the data. */

const DIGITS = "0123456789abcdef";

export function toHex(bytes: Uint8Array): string {
  let hex = "";
  for (const byte of bytes) hex += DIGITS.charAt(byte >> 4) + DIGITS.charAt(byte & 15);
  return hex;
}

export function holdsAt(bytes: Uint8Array, offset: number, part: readonly number[]): boolean {
  return part.every((byte, index) => bytes[offset + index] === byte);
}

export const beginsWith = (bytes: Uint8Array, start: readonly number[]): boolean =>
  holdsAt(bytes, 0, start);

export function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

/** A new array, outside the garbage-collected heap. */
export function concat(parts: readonly ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(new ArrayBuffer(parts.reduce((sum, { length }) => sum + length, 0)));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
