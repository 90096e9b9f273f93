/** A byte array as C source has it. JSON and most other languages write theirs alike. */

import { code, type Fault, isDigit, type Parser } from "./characters.js";
import { skipComments } from "./comments.js";
import { dimensionAt } from "./dimension.js";
import { opensEscapes, parseEscapes } from "./escapes.js";
import { HEX_VALUES, skipHexPrefix } from "./hex.js";

const BRACE = code("{");
const BRACKET = code("[");
const CLOSING_BRACE = code("}");
const CLOSING_BRACKET = code("]");
const COMMA = code(",");
const ZERO = code("0");
const SEMICOLON = code(";");
const QUOTE = code('"');
const UNSIGNED = code("u");
const LOWER_CASE = 0x20;

interface Opening {
  readonly offset: number;
  /** The 144 of `key[144] = {`. */
  readonly declaredSize: number | undefined;
}

/** Finds the next list of numbers or string of escapes, past any declaration. */
export function findArray(text: Uint8Array, start: number): Opening | undefined {
  let declaredSize: number | undefined;
  for (let at = skipComments(text, start); at < text.length; at = skipComments(text, at + 1)) {
    if (opensEscapes(text, at)) return { offset: at, declaredSize: declaredSize || undefined };
    if (text[at] === SEMICOLON) declaredSize = undefined;
    if (text[at] !== BRACE && text[at] !== BRACKET) continue;
    const dimension = text[at] === BRACKET ? dimensionAt(text, at) : undefined;
    if (dimension !== undefined) {
      declaredSize = dimension.size * (declaredSize ?? 1);
      at = dimension.end;
      continue;
    }
    const offset = at;
    let first = skipComments(text, at + 1);
    while (text[first] === BRACE) first = skipComments(text, first + 1);
    if (isDigit(text[first])) return { offset, declaredSize: declaredSize || undefined };
    at = first - 1;
  }
  return undefined;
}

function checkEnd(text: Uint8Array, at: number, size: number, opening: Opening): Fault | undefined {
  const another = findArray(text, at);
  if (another)
    return {
      offset: another.offset,
      problem: "a second array, of which either may be meant, begins",
    };
  const { declaredSize = size, offset } = opening;
  if (declaredSize === size) return undefined;
  return { offset, problem: `${declaredSize} bytes are declared, but ${size} follow` };
}

function parseString(output: Uint8Array, text: Uint8Array, opening: Opening): number | Fault {
  const result = parseEscapes(output, text, opening.offset);
  if ("problem" in result) return result;
  const { size, end } = result;
  // The declaration may leave room for the terminator, which is no part of the file.
  const declaredSize = opening.declaredSize === size + 1 ? size : opening.declaredSize;
  return checkEnd(text, end, size, { ...opening, declaredSize }) ?? size;
}

/** Bytes in hex or decimal. Inner braces, as a structure has them, are passed over. */
export const parseArray: Parser = (output, text) => {
  const opening = findArray(text, 0);
  if (!opening) return { offset: 0, problem: "no array begins" };
  if (text[opening.offset] === QUOTE) return parseString(output, text, opening);
  let size = 0;
  let depth = 0;
  let isAfterValue = false;
  for (let at = opening.offset; at < text.length; at = skipComments(text, at)) {
    const character = text[at];
    if (isDigit(character) && !isAfterValue) {
      const offset = at;
      at = skipHexPrefix(text, at);
      const radix = at > offset ? 16 : 10;
      const start = at;
      let value = 0;
      for (; at < text.length; at++) {
        const digit = HEX_VALUES[text[at] as number] as number;
        if (digit < 0 || digit >= radix) break;
        value = value * radix + digit;
      }
      if (at === start || value > 0xff)
        return { offset, problem: "a value that is no byte stands" };
      if (radix === 10 && character === ZERO && at > start + 1) {
        return { offset, problem: "a number that may be octal, decimal or hex stands" };
      }
      if (((text[at] as number) | LOWER_CASE) === UNSIGNED) at++;
      output[size++] = value;
      isAfterValue = true;
      continue;
    }
    if (character === COMMA && isAfterValue) {
      isAfterValue = false;
    } else if ((character === BRACE || character === BRACKET) && !isAfterValue) {
      depth++;
    } else if (character === CLOSING_BRACE || character === CLOSING_BRACKET) {
      if (--depth === 0) return checkEnd(text, at + 1, size, opening) ?? size;
      isAfterValue = true;
    } else {
      return { offset: at, problem: `${isAfterValue ? "a comma" : "a byte"} is missing` };
    }
    at++;
  }
  return { offset: text.length, problem: "it ends without its closing brace" };
};
