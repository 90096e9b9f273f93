/** Bytes as text, with web APIs alone. */

import { sha256 } from "@noble/hashes/sha2.js";
import * as utils from "@noble/hashes/utils.js";

// Typed here, because the published declarations must not name a package that is only bundled.
export const toHex: (bytes: Uint8Array) => string = utils.bytesToHex;
export const fromHex: (hex: string) => Uint8Array = utils.hexToBytes;
export const concatBytes: (...parts: Uint8Array[]) => Uint8Array = utils.concatBytes;

let encoder: InstanceType<typeof TextEncoder> | undefined;

export function toUtf8(text: string): Uint8Array {
  encoder ??= new TextEncoder();
  return encoder.encode(text);
}

/** Few enough to pass as the arguments of one call. */
const CHUNK_BYTES = 8192;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK_BYTES));
  }
  return btoa(binary);
}

/** Takes base64url too, with or without padding and white space. Throws on anything else. */
export function fromBase64(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** JSON in which bytes are base64, as the API sends them. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, name, converted) {
    // A Buffer has made itself an object by now, so the original decides.
    const original = this[name];
    return original instanceof Uint8Array ? toBase64(original) : converted;
  });
}

/** The SHA-256 in hex, as `sha256sum` prints it. */
export function digestOf(bytes: Uint8Array): string {
  return toHex(sha256(bytes));
}

/** Takes variable time: for public data only. */
export function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
