/** The TPM's encodings of numbers, byte strings and points. Numbers are big-endian. */

import { concat } from "../../bytes.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import { POINT_MARK } from "../../files/daa-layouts.js";
import { copyOf } from "../../secret.js";
import { replyError } from "./errors.js";

/** Bytes, or a list of fields that follow each other. Only `encode` copies them. */
export type Field = Uint8Array | readonly Field[];

export const EMPTY = new Uint8Array(0);

export const u8 = (value: number) => Uint8Array.of(value);
export const u16 = (value: number) => Uint8Array.of(value >>> 8, value);
export const u32 = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function partsOf(field: Field): Uint8Array[] {
  return Array.isArray(field) ? field.flatMap(partsOf) : [field as Uint8Array];
}

export function sizeOf(field: Field): number {
  return partsOf(field).reduce((size, part) => size + part.length, 0);
}

export function encode(...fields: Field[]): Uint8Array {
  return concat(partsOf(fields));
}

/** A TPM2B: the fields, after their size. */
export function sized(...fields: Field[]): Field {
  return [u16(sizeOf(fields)), fields];
}

export function padded(number: Uint8Array): Uint8Array {
  return encode(new Uint8Array(SCALAR_BYTES - number.length), number);
}

export const pointOf = (x: Uint8Array, y: Uint8Array) =>
  encode(u8(POINT_MARK), padded(x), padded(y));
export const xOf = (point: Uint8Array) => point.subarray(1, 1 + SCALAR_BYTES);
export const yOf = (point: Uint8Array) => point.subarray(1 + SCALAR_BYTES);

/** Reads a reply, and throws rather than pass its end. The bytes that it gives are copies. */
export class Reader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  u8(): number {
    return this.#number(1);
  }

  u16(): number {
    return this.#number(2);
  }

  u32(): number {
    return this.#number(4);
  }

  /** The next bytes, as a reply of their own. */
  part(size: number): Reader {
    return new Reader(this.#take(size));
  }

  sized(): Uint8Array {
    return copyOf(this.#take(this.u16()));
  }

  /** A TPM2B_ECC_PARAMETER, which may lack its leading zeros. */
  eccParameter(): Uint8Array {
    const number = this.sized();
    if (number.length > SCALAR_BYTES) throw replyError("holds a number too large for the curve");
    return number;
  }

  /** A TPM2B_ECC_POINT, as the core encodes points. An absent one comes out as (0, 0). */
  point(): Uint8Array {
    const coordinates = this.part(this.u16());
    return pointOf(coordinates.eccParameter(), coordinates.eccParameter());
  }

  #number(size: number): number {
    return this.#take(size).reduce((value, byte) => value * 256 + byte, 0);
  }

  #take(size: number): Uint8Array {
    if (size > this.#rest.length) throw replyError("ends in the middle of a field");
    const taken = this.#rest.subarray(0, size);
    this.#rest = this.#rest.subarray(size);
    return taken;
  }
}
