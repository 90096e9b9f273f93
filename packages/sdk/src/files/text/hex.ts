import {
  BACKSLASH,
  CR,
  code,
  type Fault,
  LF,
  type Parser,
  skipBlanks,
  skipLineEnds,
  valuesOf,
} from "./characters.js";
import { skipComments } from "./comments.js";

export const HEX_VALUES = valuesOf("0123456789abcdef", "0123456789ABCDEF");
const SEPARATORS = valuesOf(":-,\"'");
const ZERO = code("0");
const LOWER_X = code("x");
const UPPER_X = code("X");

/** Past "0x" or "\x" if that stands here, however it is wrapped. */
export function skipHexPrefix(text: Uint8Array, at: number): number {
  if (text[at] !== ZERO && text[at] !== BACKSLASH) return at;
  const mark = skipLineEnds(text, at + 1);
  return text[mark] === LOWER_X || text[mark] === UPPER_X ? skipLineEnds(text, mark + 1) : at;
}

/** Whether the digits that go on after a line end leave one over, for the digit before it. */
function continuesByte(text: Uint8Array, start: number): boolean {
  let digits = 0;
  let at = skipLineEnds(text, start);
  while ((HEX_VALUES[text[at] ?? 0] as number) >= 0 && skipHexPrefix(text, at) === at) {
    digits++;
    at = skipLineEnds(text, at + 1);
  }
  return digits % 2 === 1;
}

const halfByte = (offset: number): Fault => ({ offset, problem: "an odd number of digits ends" });

/** Digits come in pairs, which only the end of a line may part. "0x7" is a whole byte. */
function hexParser(skip: typeof skipBlanks): Parser {
  return (output, text) => {
    let size = 0;
    let high = -1;
    let at = skip(text, 0);
    while (at < text.length) {
      const start = skipHexPrefix(text, at);
      const isPrefixed = start > at;
      if (isPrefixed && high >= 0) return halfByte(at);
      for (at = start; at < text.length; at++) {
        const digit = HEX_VALUES[text[at] as number] as number;
        if (digit < 0) break;
        if (high >= 0) output[size++] = (high << 4) | digit;
        high = high < 0 ? digit : -1;
      }
      if (at === start) {
        if (isPrefixed && size === 0 && skip(text, at) === text.length) return 0;
        if (isPrefixed || (SEPARATORS[text[at] as number] as number) < 0) {
          return { offset: at, problem: "a character that is no hex digit stands" };
        }
        if (high >= 0) return halfByte(at);
        at++;
      } else if (isPrefixed && at === start + 1 && !continuesByte(text, at)) {
        output[size++] = high;
        high = -1;
      }
      const next = skip(text, at);
      if (high >= 0 && next > at && !hasLineEnd(text.subarray(at, next))) return halfByte(at);
      at = next;
    }
    return high < 0 ? size : halfByte(text.length);
  };
}

const hasLineEnd = (gap: Uint8Array) => gap.includes(LF) || gap.includes(CR);

export const parseHex = hexParser(skipBlanks);
export const parseCommentedHex = hexParser(skipComments);
