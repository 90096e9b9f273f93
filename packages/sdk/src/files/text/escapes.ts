/** Bytes as the escapes of a C string, which may be written as several in a row. */

import { BACKSLASH, code, type Fault, isDigit } from "./characters.js";
import { skipComments, skipContinuation } from "./comments.js";
import { HEX_VALUES, skipHexPrefix } from "./hex.js";

const QUOTE = code('"');
const MAX_OCTAL_DIGITS = 3;
const MAX_HEX_DIGITS = 2;

const isEscape = (text: Uint8Array, at: number) =>
  text[at] === BACKSLASH && (skipHexPrefix(text, at) > at || isDigit(text[at + 1]));

/** Whether a string opens here whose first character is an escaped byte. */
export const opensEscapes = (text: Uint8Array, at: number) =>
  text[at] === QUOTE && isEscape(text, skipContinuation(text, at + 1));

export function parseEscapes(
  output: Uint8Array,
  text: Uint8Array,
  quote: number,
): { size: number; end: number } | Fault {
  let size = 0;
  for (let at = quote + 1; at < text.length; ) {
    const offset = skipContinuation(text, at);
    if (text[offset] === QUOTE) {
      const end = skipComments(text, offset + 1);
      if (text[end] !== QUOTE) return { size, end };
      at = end + 1;
      continue;
    }
    if (!isEscape(text, offset)) return { offset, problem: "a hex or octal escape is missing" };
    const isOctal = isDigit(text[offset + 1]);
    const start = isOctal ? offset + 1 : skipHexPrefix(text, offset);
    const radix = isOctal ? 8 : 16;
    let value = 0;
    for (at = start; !isOctal || at < start + MAX_OCTAL_DIGITS; at++) {
      const digit = HEX_VALUES[text[at] ?? 0] as number;
      if (digit < 0 || digit >= radix) break;
      value = value * radix + digit;
    }
    // C and Python disagree on a third hex digit.
    if (at === start || value > 0xff || (!isOctal && at > start + MAX_HEX_DIGITS)) {
      return { offset, problem: "a value that is no byte stands" };
    }
    output[size++] = value;
  }
  return { offset: text.length, problem: "it ends without its closing quote" };
}
