/** Chooses between the text forms. */

import { copyOf } from "../../secret.js";
import type { Scheme } from "../kinds.js";
import { matchesOf } from "../layouts.js";
import { Evidence } from "../match.js";
import { findArray, parseArray } from "./array.js";
import { isArmoured, parseBase64 } from "./base64.js";
import { code, describeFault, type Fault, isSpace, type Parser } from "./characters.js";
import { skipComments } from "./comments.js";
import { resemblesDecimal } from "./decimal.js";
import { HEX_VALUES, parseCommentedHex } from "./hex.js";

export type TextForm = "hex" | "base64" | "array";

/** The bytes of a text; or what is wrong with it; or "too-large". */
export type TextReading =
  { form: TextForm; bytes: Uint8Array } | { fault: string; hint?: string } | "too-large";

const FORM_NAMES = { hex: "hex", base64: "base64", array: "a C array" } as const;
const SAMPLE_CHARACTERS = 4096;
/** A fault before this many characters suggests that the text was never base64. */
const SHORTEST_BASE64 = 16;
const HEX_PUNCTUATION = [..."xX:,-\\"].map(code);

/** Whether nine characters in ten suit hex. In base64, about four do. */
function resemblesHex(text: Uint8Array): boolean {
  const start = skipComments(text, 0);
  let suited = 0;
  let others = 0;
  for (const character of text.subarray(start, start + SAMPLE_CHARACTERS)) {
    if ((HEX_VALUES[character] as number) >= 0 || HEX_PUNCTUATION.includes(character)) suited++;
    else if (!isSpace(character)) others++;
  }
  return suited > 9 * others;
}

/** Runs one parser. Its working copy is wiped, and is never larger than `limit`. */
export function parse(parser: Parser, text: Uint8Array, limit: number) {
  const output = new Uint8Array(new ArrayBuffer(Math.min(Math.ceil(0.75 * text.length), limit)));
  const result = parser(output, text);
  try {
    if (typeof result !== "number") return result;
    return result > limit ? "too-large" : copyOf(output.subarray(0, result));
  } finally {
    output.fill(0);
  }
}

function reading(
  form: TextForm,
  result: Uint8Array | Fault | "too-large",
  text: Uint8Array,
): TextReading {
  if (result === "too-large") return result;
  if (result instanceof Uint8Array) return { form, bytes: result };
  return { fault: `this looks like ${FORM_NAMES[form]}, but ${describeFault(text, result)}` };
}

/**
 * Every hex digit is also a character of base64, and the base64 of a list that is nearly all zeros
 * may use no others. So what resembles hex is base64 only if that gives a file with a fitting
 * count, and hex gives no file at all.
 */
export function readText(text: Uint8Array, limit: number, own: Scheme): TextReading {
  const evidenceOf = (bytes: Uint8Array) => matchesOf(bytes, own)[0]?.evidence ?? Evidence.none;
  const hex = parse(parseCommentedHex, text, limit);
  const isHex = hex instanceof Uint8Array && hex.length > 0;
  if (!(isHex && evidenceOf(hex) === Evidence.structure) && resemblesDecimal(text)) {
    if (isHex) hex.fill(0);
    return {
      fault: "these numbers may be bytes in decimal, but without braces they may also be hex",
      hint: "write decimal bytes as an array, with commas and between braces",
    };
  }
  if (hex === "too-large" || (isHex && evidenceOf(hex) >= Evidence.size)) {
    return reading("hex", hex, text);
  }

  const mayBeHex = isHex || (resemblesHex(text) && !isArmoured(text));
  const base64 = parse(parseBase64, text, limit);
  if (base64 instanceof Uint8Array) {
    if (base64.length > 0 && (!mayBeHex || evidenceOf(base64) === Evidence.structure)) {
      if (isHex) hex.fill(0);
      return reading("base64", base64, text);
    }
    base64.fill(0);
  } else if (!isHex && findArray(text, 0)) {
    return reading("array", parse(parseArray, text, limit), text);
  }
  if (mayBeHex) return reading("hex", hex, text);
  if (base64 instanceof Uint8Array) return { fault: "this holds nothing but blanks" };
  // Prose also begins like base64, but has spaces.
  const isUnbroken = !text.subarray(0, SHORTEST_BASE64).includes(code(" "));
  if (base64 === "too-large" || (isUnbroken && base64.offset >= SHORTEST_BASE64)) {
    return reading("base64", base64, text);
  }
  return { fault: "this is text, but not hex, base64 or a C array" };
}
