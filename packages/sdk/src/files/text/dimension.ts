/** The size in a declaration such as `key[2 * 72]`. */

import { code, isDigit, isWordCharacter } from "./characters.js";
import { skipComments } from "./comments.js";
import { HEX_VALUES, skipHexPrefix } from "./hex.js";

const ZERO = code("0");
const PLUS = code("+");
const MINUS = code("-");
const TIMES = code("*");
const CLOSING_BRACKET = code("]");
const SIGNS_OF_A_LIST = [...',[{"'].map(code);

export interface Dimension {
  /** NaN where it takes a compiler to know. */
  readonly size: number;
  readonly end: number;
}

/** The value of a literal, whatever its suffix. NaN for a name. */
function valueOfWord(text: Uint8Array, start: number): number {
  if (!isDigit(text[start])) return Number.NaN;
  let at = skipHexPrefix(text, start);
  const radix = at > start ? 16 : text[start] === ZERO ? 8 : 10;
  for (let value = 0; ; at++) {
    const digit = HEX_VALUES[text[at] ?? 0] as number;
    if (digit < 0) return value;
    value = digit < radix ? value * radix + digit : Number.NaN;
  }
}

/** Works out sums and products of literals. Undefined if the bracket opens a list instead. */
export function dimensionAt(text: Uint8Array, bracket: number): Dimension | undefined {
  let sum = 0;
  let product = 1;
  let isAfterNumber = false;
  let at = skipComments(text, bracket + 1);
  if (text[at] === CLOSING_BRACKET) return { size: Number.NaN, end: at };
  for (; at < text.length; at = skipComments(text, at + 1)) {
    const character = text[at] as number;
    if (character === CLOSING_BRACKET) return { size: sum + product, end: at };
    if (SIGNS_OF_A_LIST.includes(character) || (isAfterNumber && isDigit(character))) break;
    isAfterNumber = isDigit(character);
    if (isWordCharacter(character)) {
      product *= valueOfWord(text, at);
      while (isWordCharacter(text[at + 1])) at++;
    } else if (character === PLUS || character === MINUS) {
      sum += product;
      product = character === PLUS ? 1 : -1;
    } else if (character !== TIMES) {
      sum = Number.NaN;
    }
  }
  return undefined;
}
