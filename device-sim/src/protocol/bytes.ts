/** Big-endian integers and runs of bytes. */

import { DeviceError } from "./errors.js";

export function integer(value: number, size: number): Uint8Array {
  return Uint8Array.from({ length: size }, (_, i) => value / 256 ** (size - 1 - i));
}

export function concat(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

export const digitsOf = (byte: number) => byte.toString(16).padStart(2, "0");

export const toHex = (bytes: Uint8Array) => Array.from(bytes, digitsOf).join("");

/** Reads what a device sent. Bytes may be left over: later firmware may append to a reply. */
export class Reader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get isAtEnd(): boolean {
    return this.#rest.length === 0;
  }

  /** By default, all that are left. */
  bytes(size = this.#rest.length): Uint8Array {
    if (size > this.#rest.length) throw new DeviceError("bad-answer");
    const bytes = this.#rest.slice(0, size);
    this.#rest = this.#rest.subarray(size);
    return bytes;
  }

  /** Exact below 2^53. */
  integer(size: number): number {
    return this.bytes(size).reduce((value, byte) => value * 256 + byte, 0);
  }

  flag(): boolean {
    return this.integer(1) !== 0;
  }

  /** Later firmware may know more names. */
  choice<Name>(names: readonly Name[]): Name | "unknown" {
    return names[this.integer(1)] ?? "unknown";
  }

  /** The names whose bits are set. */
  set<Name>(names: readonly Name[], size: number): Name[] {
    const bits = this.integer(size);
    return names.filter((_, bit) => (bits >>> bit) & 1);
  }
}
