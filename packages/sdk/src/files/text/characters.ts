/**
 * Text as one byte for each ASCII character. It never becomes a string, which could not be wiped.
 */

import { holdsAt } from "../../bytes.js";

export const code = (character: string) => character.charCodeAt(0);

export const LF = code("\n");
export const CR = code("\r");
export const SPACE = code(" ");
export const TAB = code("\t");
export const BACKSLASH = code("\\");
const END_OF_FILE = 0x1a;
const NOT_ASCII = 0xff;
/** Every file that has a group id or a count shows a control byte well within this. */
export const SAMPLE_BYTES = 1024;

const UTF8_BOM = [0xef, 0xbb, 0xbf];
/** What a paste from a web page brings: a no-break space, a zero-width space and a BOM. */
const WIDE_BLANKS = [0xa0, 0x200b, 0xfeff];
const WIDE_BLANKS_IN_UTF8 = [[0xc2, 0xa0], [0xe2, 0x80, 0x8b], UTF8_BOM];

/** Where a text stops making sense. It never quotes the text, which may be a secret. */
export interface Fault {
  readonly offset: number;
  readonly problem: string;
}

/** Writes the bytes that `text` stands for, as far as they fit, and returns how many there are. */
export type Parser = (output: Uint8Array, text: Uint8Array) => number | Fault;

/** For each byte, its place in one of the alphabets, or -1. */
export function valuesOf(...alphabets: string[]): Int8Array {
  const values = new Int8Array(256).fill(-1);
  for (const alphabet of alphabets) {
    for (let value = 0; value < alphabet.length; value++)
      values[alphabet.charCodeAt(value)] = value;
  }
  return values;
}

export const isUtf16 = (file: Uint8Array) =>
  holdsAt(file, 0, [0xff, 0xfe]) || holdsAt(file, 0, [0xfe, 0xff]);

export const isSpace = (byte: number) => byte === SPACE || (byte >= TAB && byte <= CR);
export const isLineEnd = (byte: number | undefined) => byte === LF || byte === CR;
export const isDigit = (byte = 0) => byte >= 0x30 && byte <= 0x39;
export const isWordCharacter = (byte = 0) =>
  isDigit(byte) || byte === 0x5f || ((byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a);
export const isControl = (byte: number) => byte < SPACE && !isSpace(byte);

function narrowUtf16(file: Uint8Array): Uint8Array {
  const units = new DataView(file.buffer, file.byteOffset, file.length);
  const isLittleEndian = file[0] === 0xff;
  const text = new Uint8Array(new ArrayBuffer((file.length >> 1) - 1));
  for (let i = 0; i < text.length; i++) {
    const unit = units.getUint16(2 * i + 2, isLittleEndian);
    text[i] = unit < 0x80 ? unit : WIDE_BLANKS.includes(unit) ? SPACE : NOT_ASCII;
  }
  return text;
}

/** Lends `use` the characters of a file, without its BOM and any terminator from C or DOS. */
export function withCharacters<T>(file: Uint8Array, use: (text: Uint8Array) => T): T {
  const narrowed = isUtf16(file) ? narrowUtf16(file) : undefined;
  const text = narrowed ?? withoutBom(file);
  try {
    return use(text.at(-1) === 0 || text.at(-1) === END_OF_FILE ? text.subarray(0, -1) : text);
  } finally {
    narrowed?.fill(0);
  }
}

function beginsWithout(file: Uint8Array, isRefused: (byte: number) => boolean): boolean {
  return withCharacters(
    file.subarray(0, SAMPLE_BYTES),
    (text) => text.length > 0 && !text.some(isRefused),
  );
}

/** True of all text, whatever the language of its comments, but also of some short raw secrets. */
export const mayBeText = (file: Uint8Array) => beginsWithout(file, isControl);

/** True of ASCII text, and of no raw file. */
export const isPlainText = (file: Uint8Array) =>
  beginsWithout(file, (byte) => isControl(byte) || byte >= 0x80);

/** The offset of the next character that is not blank. */
export function skipBlanks(text: Uint8Array, start: number): number {
  let at = start;
  while (at < text.length) {
    const byte = text[at] as number;
    const length = byte < 0x80 ? Number(isSpace(byte)) : wideBlankLength(text, at);
    if (length === 0) break;
    at += length;
  }
  return at;
}

function wideBlankLength(text: Uint8Array, at: number): number {
  return WIDE_BLANKS_IN_UTF8.find((blank) => holdsAt(text, at, blank))?.length ?? 0;
}

export function endOfLine(text: Uint8Array, start: number): number {
  let at = start;
  while (at < text.length && text[at] !== LF && text[at] !== CR) at++;
  return at;
}

export function skipLineEnds(text: Uint8Array, start: number): number {
  let at = start;
  while (isLineEnd(text[at])) at++;
  return at;
}

export function describeFault(text: Uint8Array, { offset, problem }: Fault): string {
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < offset; at++) {
    if (text[at] !== LF && (text[at] !== CR || text[at + 1] === LF)) continue;
    line++;
    lineStart = at + 1;
  }
  return `${problem} at line ${line}, column ${offset - lineStart + 1}`;
}

/** The file itself if it has none. */
export function withoutBom(file: Uint8Array): Uint8Array {
  return holdsAt(file, 0, UTF8_BOM) ? file.subarray(UTF8_BOM.length) : file;
}
