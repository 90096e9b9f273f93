/** Checks of what callers pass. */

import { toUtf8 } from "@anonattest/api";

/** Bytes, or a string that stands for its UTF-8. */
export type BytesOrText = Uint8Array | string;

/** A copy, which is never a view of a Buffer's pool. */
export function bytesOf(value: BytesOrText, name: string): Uint8Array {
  return typeof value === "string" ? toUtf8(value) : fileOf(value, name);
}

/** The same for a key or a certificate, of which a string would be the wrong form. */
export function fileOf(value: Uint8Array, name: string): Uint8Array {
  if (!ArrayBuffer.isView(value)) throw new TypeError(`${name} must be a Uint8Array`);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
}

/** A misspelt option must not switch a check off. */
export function checkOptions<Options extends object>(
  options: Options,
  call: string,
  names: readonly (keyof Options & string)[],
): void {
  const unknown = Object.keys(options).find((name) => !names.some((known) => known === name));
  if (unknown === undefined) return;
  throw new TypeError(`${call} has no option ${unknown}: it takes ${names.join(", ")}`);
}

export function checkRange(value: number, name: string, least: number, most: number): void {
  if (typeof value === "number" && value >= least && value <= most) return;
  throw new TypeError(`${name} must be a number from ${least} to ${most}`);
}

export function checkCount(value: number, name: string, least: number, most: number): void {
  checkRange(value, name, least, most);
  if (!Number.isInteger(value)) throw new TypeError(`${name} must be a whole number`);
}
