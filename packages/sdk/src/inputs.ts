/** Checks of what callers pass, and its conversion to plain bytes. */

import { AnonattestError } from "./errors.js";
import { limitOf } from "./limits.js";

/** A Uint8Array, a Buffer, any other view, or an ArrayBuffer. */
export type Bytes = ArrayBufferView | ArrayBuffer;
/** Bytes, or a string that stands for its UTF-8. */
export type BytesOrText = Bytes | string;
/** Bytes, or a string of their hex digits: how group ids and pseudonyms are reported. */
export type BytesOrHex = Bytes | string;

export interface GroupOptions {
  /** The group public key: a file that a CA has signed, or a bare one. */
  group: Bytes;
  /** A CA certificate. With it, the group and the issuer's lists must be signed by that CA. */
  ca?: Bytes | undefined;
}

const utf8 = new TextEncoder();

/** Names the type only: the value may be a secret. */
function typeOf(value: unknown): string {
  if (value === null) return "null";
  return typeof value === "object"
    ? Object.prototype.toString.call(value).slice(8, -1)
    : typeof value;
}

/** Also for arrays of another realm, which `instanceof` would not know. */
export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || typeOf(value) === "ArrayBuffer";
}

/** A view of the caller's memory, of any size: copy it to keep it. */
export function viewOf(value: unknown, input: string, expected = "a Uint8Array"): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (isBytes(value)) return new Uint8Array(value as ArrayBuffer);
  throw new TypeError(`${input} must be ${expected}, but is ${typeOf(value)}`);
}

export function viewOfText(value: unknown, input: string): Uint8Array {
  if (typeof value === "string") return utf8.encode(value);
  return viewOf(value, input, "a string or a Uint8Array");
}

export function excessError(input: string, limit: number, subject = "input"): AnonattestError {
  const explanation = `the ${subject} is larger than the limit of ${limit} bytes`;
  return new AnonattestError("too-large", { input, explanation });
}

export function checkLimit(size: number, input: string, limit = limitOf(input)): void {
  if (size > limit) throw excessError(input, limit);
}

export function toBytes(value: unknown, input: string, limit?: number): Uint8Array {
  const bytes = viewOf(value, input);
  checkLimit(bytes.length, input, limit);
  return bytes;
}

export function textToBytes(value: unknown, input: string): Uint8Array {
  const bytes = viewOfText(value, input);
  checkLimit(bytes.length, input);
  return bytes;
}

export function toFixedBytes(value: unknown, input: string, size: number): Uint8Array {
  const bytes = viewOf(value, input);
  if (bytes.length === size) return bytes;
  throw new TypeError(`${input} must have ${size} bytes, but has ${bytes.length}`);
}

export const isHex = (text: string): boolean => !/[^0-9a-f]/i.test(text);

export function hexToBytes(value: unknown, input: string, size: number): Uint8Array {
  if (typeof value !== "string") return toFixedBytes(value, input, size);
  if (value.length !== 2 * size || !isHex(value)) {
    throw new TypeError(`${input} must be ${2 * size} hex digits, or ${size} bytes`);
  }
  return Uint8Array.from({ length: size }, (_, i) =>
    Number.parseInt(value.slice(2 * i, 2 * i + 2), 16),
  );
}

export function toFlag(value: unknown, input: string): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw new TypeError(`${input} must be true or false, but is ${typeOf(value)}`);
}

export function toCount(value: unknown, input: string, least: number, most: number): number {
  if (Number.isInteger(value) && Number(value) >= least && Number(value) <= most) {
    return value as number;
  }
  throw new TypeError(`${input} must be a whole number from ${least} to ${most}`);
}

export function toChoice<Choice extends string>(
  value: unknown,
  input: string,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new TypeError(`${input} must be one of: ${choices.join(", ")}`);
}

/** Converts an optional input. Only `undefined` means absent. */
export function optional<T>(
  convert: (value: unknown, input: string) => T,
  value: unknown,
  input: string,
): T | undefined {
  return value === undefined ? undefined : convert(value, input);
}

/**
 * Refuses unknown names: a misspelt `sigRl` or `ca` would otherwise switch a check off. The
 * `tolerated` names pass too, but are not advertised.
 */
export function checkOptions(
  options: unknown,
  caller: string,
  known: readonly string[],
  tolerated?: readonly string[],
): void {
  if (typeOf(options) !== "Object") {
    throw new TypeError(
      `${caller} takes an object with ${known.join(", ")}, not ${typeOf(options)}`,
    );
  }
  for (const name of Object.keys(options as object)) {
    if (known.includes(name) || tolerated?.includes(name)) continue;
    throw new TypeError(`${caller} has no option "${name}": it takes ${known.join(", ")}`);
  }
}

/** For one of many signatures: ignoring its own basename or list would switch that check off. */
export function refuseOptionsIn(item: unknown, names: readonly string[], owner: string): void {
  const name = names.find((option) => Object(item)[option] !== undefined);
  if (name) throw new TypeError(`an item cannot have its own ${name}: give it to the ${owner}`);
}
