import { code, isDigit } from "./characters.js";
import { skipComments } from "./comments.js";

const ZERO = code("0");
const COMMA = code(",");
/** The size of the smallest file. */
const FEWEST_BYTES = 8;

/** Whether the text is all numbers from 0 to 255, and not all of two digits, as hex would be. */
export function resemblesDecimal(text: Uint8Array): boolean {
  let count = 0;
  let isUneven = false;
  for (let at = skipComments(text, 0); at < text.length; count++) {
    const start = at;
    let value = 0;
    for (; isDigit(text[at]) && value <= 0xff; at++)
      value = 10 * value + (text[at] as number) - ZERO;
    if (at === start || value > 0xff || (text[start] === ZERO && at > start + 1)) return false;
    isUneven ||= at !== start + 2;
    at = skipComments(text, text[at] === COMMA ? at + 1 : at);
  }
  return isUneven && count >= FEWEST_BYTES;
}
