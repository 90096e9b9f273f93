import { holdsAt } from "../../bytes.js";
import { code, endOfLine, type Parser, skipBlanks, valuesOf } from "./characters.js";

const ALPHANUMERICS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const VALUES = valuesOf(`${ALPHANUMERICS}+/`, `${ALPHANUMERICS}-_`);
const PADDING = code("=");
const QUOTES = [code('"'), code("'")];
const DASH = code("-");
/** The lines that PEM, and Windows' `certutil -encode`, put around base64. */
const ARMOUR_BEGIN = [..."-----BEGIN "].map(code);
const ARMOUR_END = [..."-----END "].map(code);

function skipQuote(text: Uint8Array, at: number): number {
  return skipBlanks(text, QUOTES.includes(text[at] as number) ? at + 1 : at);
}

function skipArmour(text: Uint8Array, at: number, armour: readonly number[]): number {
  return holdsAt(text, at, armour) ? skipBlanks(text, endOfLine(text, at)) : at;
}

export const isArmoured = (text: Uint8Array): boolean =>
  holdsAt(text, skipQuote(text, skipBlanks(text, 0)), ARMOUR_BEGIN);

/** Either alphabet, wrapped or not, padded or not. */
export const parseBase64: Parser = (output, text) => {
  let size = 0;
  let bits = 0;
  let bitCount = 0;
  let at = skipArmour(text, skipQuote(text, skipBlanks(text, 0)), ARMOUR_BEGIN);
  while (at < text.length) {
    const character = text[at] as number;
    const value = VALUES[character] as number;
    if (value < 0) {
      const next = skipBlanks(text, at);
      if (next === at) break;
      at = next;
      continue;
    }
    if (character === DASH && holdsAt(text, at, ARMOUR_END)) break;
    bits = ((bits << 6) | value) & 0xfff;
    bitCount += 6;
    if (bitCount >= 8) {
      bitCount -= 8;
      output[size++] = bits >> bitCount;
    }
    at++;
  }
  const end = at;
  for (let pads = bitCount / 2; pads > 0 && text[at] === PADDING; pads--) {
    at = skipBlanks(text, at + 1);
  }
  at = skipQuote(text, skipArmour(text, at, ARMOUR_END));
  if (at < text.length) return { offset: at, problem: "a character that does not belong stands" };
  // No encoder leaves six bits over, or sets those that it leaves.
  const isCut = bitCount === 6 || (bits & ((1 << bitCount) - 1)) !== 0;
  return isCut ? { offset: end, problem: "it breaks off within a byte" } : size;
};
