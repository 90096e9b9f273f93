/** The files that `eta assemble` writes. Each begins with its version and its curve. */

import { Failure } from "../failure.js";

export const FORMATS = ["listing", "hex", "binary", "disassembly"] as const;
export type Format = (typeof FORMATS)[number];

const VERSION = 1;

/** A binary file is this, then the version, m, b, the number of words, and the words: 16 bits each. */
const LABEL = Buffer.from("anonattest eta\0\0");
const HEADER_FIELDS = 4;

/** For text without its spaces, which editors and mail change. */
const TEXT_HEADER = /^(?:;|\/\/)anonattesteta(listing|hex|disassembly),version(\d+)(.*)/im;
const TEXT_TARGET = /^,m=(\d+),b=([01])/i;
const HEX_COMMENT = /(?:\/\/|;).*/;
const HEX_WORD = /^(?:0x)?[0-9a-f]{4}$/i;

export interface Target {
  readonly m: number;
  readonly b: number;
}

/** A program in a file, with the curve that it was made for if the file says. */
export type ProgramFile = { readonly target?: Target } & (
  | { readonly source: string }
  | { readonly words: number[] }
);

export const hexOf = (word: number) => word.toString(16).padStart(4, "0");

export function textHeader(format: Exclude<Format, "binary">, { m, b }: Target): string {
  const comment = format === "hex" ? "//" : ";";
  return `${comment} anonattest eta ${format}, version ${VERSION}, m = ${m}, b = ${b}`;
}

export function encodeBinary(words: readonly number[], { m, b }: Target): Uint8Array {
  const values = [VERSION, m, b, words.length, ...words];
  const body = Buffer.alloc(2 * values.length);
  for (const [index, value] of values.entries()) body.writeUint16BE(value, 2 * index);
  return Buffer.concat([LABEL, body]);
}

export const isBinary = (contents: Uint8Array) => LABEL.equals(contents.subarray(0, LABEL.length));

const headerOf = (text: string) => TEXT_HEADER.exec(text.replace(/[^\S\r\n]/g, ""));

/** Whether `eta assemble` wrote it. */
export const isAssembled = (contents: Uint8Array) =>
  isBinary(contents) || headerOf(new TextDecoder().decode(contents.subarray(0, 80))) !== null;

function checkVersion(version: number, name: string): void {
  if (version === VERSION) return;
  const cause = `${name}: it has version ${version}, and this release reads version ${VERSION}`;
  throw new Failure("malformed", cause, "upgrade anonattest, or assemble the source again");
}

export function decodeBinary(contents: Uint8Array, name: string): ProgramFile {
  const body = Buffer.from(contents.subarray(LABEL.length));
  const values = Array.from({ length: body.length >> 1 }, (_, i) => body.readUint16BE(2 * i));
  const [version = VERSION, m = 0, b = 0, count = 0] = values;
  checkVersion(version, name);
  if (body.length !== 2 * (HEADER_FIELDS + count)) {
    const cause = `${name}: it is cut short, or has bytes after its last word`;
    throw new Failure("malformed", cause, "assemble the source again, and copy it as binary");
  }
  return { target: { m, b }, words: values.slice(HEADER_FIELDS) };
}

/** What stands outside the comments of a hex file. */
function* hexTokens(text: string) {
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    for (const token of line.replace(HEX_COMMENT, "").matchAll(/[^\s,]+/g)) {
      yield { text: token[0], place: `${index + 1}:${token.index + 1}` };
    }
  }
}

function decodeHex(text: string, name: string): number[] {
  return Array.from(hexTokens(text), (token) => {
    if (HEX_WORD.test(token.text)) return Number.parseInt(token.text, 16);
    const hint = "write each word as four hex digits, and start a comment with //";
    throw new Failure("malformed", `${name}:${token.place}: expected a word`, hint);
  });
}

/** A number starts no statement, and a name alone is none. So a source is never taken for hex. */
function looksLikeHex(text: string): boolean {
  const [first, second] = hexTokens(text);
  return HEX_WORD.test(first?.text ?? "") && !/^[:=(]/.test(second?.text ?? "");
}

export function decodeText(text: string, name: string): ProgramFile {
  const [, format, version, rest = ""] = headerOf(text) ?? [];
  if (!format) return looksLikeHex(text) ? { words: decodeHex(text, name) } : { source: text };
  checkVersion(Number(version), name);
  if (/listing/i.test(format)) {
    const hint = "give its source, or assemble that with --format hex or binary";
    throw new Failure("malformed", `${name}: a listing is only for reading`, hint);
  }
  const [, m, b] = TEXT_TARGET.exec(rest) ?? [];
  if (!m) {
    const hint = "end that line as in `m = 1223, b = 0`, or remove it and give --m and --b";
    throw new Failure("malformed", `${name}: the line with its version names no curve`, hint);
  }
  const target = { m: Number(m), b: Number(b) };
  return /hex/i.test(format) ? { target, words: decodeHex(text, name) } : { target, source: text };
}
