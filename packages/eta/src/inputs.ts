/** Checks of what callers pass. */

import { EtaError } from "./errors.js";

/** A Uint8Array, a Buffer, any other view, or an ArrayBuffer. */
export type Bytes = ArrayBufferView | ArrayBuffer;
/** Bytes, or a string that stands for its UTF-8. */
export type BytesOrText = Bytes | string;

/** The module's memory never shrinks, so nothing larger is copied into it. */
const MAX_BYTES = 2 ** 24;

const kindOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

/** @internal It names the type only: the value may be a secret. */
export function wrongType(input: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${input} must be ${expected}, not ${kindOf(value)}`);
}

/** @internal A view of the caller's memory. */
export function toBytes(value: unknown, input: string, expected = "bytes"): Uint8Array {
  const view = kindOf(value) === "ArrayBuffer" ? new DataView(value as ArrayBuffer) : value;
  if (!ArrayBuffer.isView(view)) throw wrongType(input, expected, value);
  if (view.byteLength > MAX_BYTES) {
    const message = `${input}: it is larger than the limit of ${MAX_BYTES} bytes`;
    throw new EtaError("too-large", message, "check that it is the right input, or use its digest");
  }
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** @internal */
export function textToBytes(value: unknown, input: string): Uint8Array {
  const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
  return toBytes(bytes, input, "a string or bytes");
}

/** @internal A misspelt option must not fall back to a default in silence. */
export function checkOptions(options: unknown, caller: string, known: readonly string[]): void {
  if (kindOf(options) !== "Object") throw wrongType(`${caller}'s options`, "an object", options);
  const unknown = Object.keys(options as object).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new TypeError(`${caller} has no option "${unknown}": it takes ${known.join(", ")}`);
}
