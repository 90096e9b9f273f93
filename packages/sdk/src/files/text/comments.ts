/** What C allows between two tokens. */

import { holdsAt } from "../../bytes.js";
import {
  BACKSLASH,
  CR,
  code,
  endOfLine,
  isDigit,
  isLineEnd,
  isWordCharacter,
  LF,
  SPACE,
  skipBlanks,
  TAB,
} from "./characters.js";

const SLASH = code("/");
const STAR = code("*");
const HASH = code("#");
const COMMA = code(",");
const BRACE = code("{");
const LOWER_X = code("x");
const DEFINE = [..."define"].map(code);
/** How far after a "#" to look for "define". Text up to there may be read again for the next line. */
const KEYWORD_REACH = 128;

/** Past a backslash that ends its line, if one stands here and is not half of a wrapped "\x". */
export function skipContinuation(text: Uint8Array, at: number): number {
  if (text[at] !== BACKSLASH || !isLineEnd(text[at + 1])) return at;
  const next = at + (text[at + 1] === CR && text[at + 2] === LF ? 3 : 2);
  return text[next] === LOWER_X ? at : next;
}

function skipBlockComment(text: Uint8Array, start: number): number {
  if (text[start] !== SLASH || text[start + 1] !== STAR) return start;
  let at = start + 2;
  while (at < text.length && !(text[at] === STAR && text[at + 1] === SLASH)) at++;
  return Math.min(at + 2, text.length);
}

/** Past the blanks, comments and continuations that do not end a preprocessor line. */
function skipWithinDirective(text: Uint8Array, start: number): number {
  for (let at = start; ; ) {
    const isBlank = text[at] === SPACE || text[at] === TAB;
    const next = isBlank ? at + 1 : skipBlockComment(text, skipContinuation(text, at));
    if (next === at) return at;
    at = next;
  }
}

/** Past a line that begins with "#". Of a macro that holds bytes, only past its name. */
function skipDirective(text: Uint8Array, hash: number): number {
  const keyword = skipWithinDirective(text.subarray(0, hash + KEYWORD_REACH), hash + 1);
  const isMacro = holdsAt(text, keyword, DEFINE) && !isWordCharacter(text[keyword + DEFINE.length]);
  if (!isMacro) return endOfLine(text, hash);
  let body = skipWithinDirective(text, keyword + DEFINE.length);
  while (isWordCharacter(text[body])) body++;
  let at = skipWithinDirective(text, body);
  let isList = isDigit(text[at]);
  let hasHash = false;
  for (; at < text.length && !isLineEnd(text[at]); at = skipWithinDirective(text, at + 1)) {
    if (text[at] === SLASH && text[at + 1] === SLASH) return endOfLine(text, at);
    // No bytes follow one. To go back before it would read the line again for each "#define" in it.
    hasHash ||= text[at] === HASH;
    if (hasHash) continue;
    isList ||= text[at] === BRACE;
    if (isList && text[at] === COMMA) return body;
    if (text[at] === BACKSLASH && (text[at + 1] === LOWER_X || isDigit(text[at + 1]))) return body;
  }
  return at;
}

/** Like `skipBlanks`, and also past C's comments, continuations and preprocessor lines. */
export function skipComments(text: Uint8Array, start: number): number {
  // Nearly every gap in a long list is one space or none. This much is small enough to be inlined.
  const at = text[start] === SPACE ? start + 1 : start;
  const next = text[at] ?? 0;
  const isToken = next > HASH && next !== SLASH && next !== BACKSLASH && next < 0x80;
  return isToken ? at : skipLongGap(text, at);
}

function skipLongGap(text: Uint8Array, start: number): number {
  for (let at = skipBlanks(text, start); ; ) {
    let next: number;
    if (text[at] === HASH) next = skipDirective(text, at);
    else if (text[at] === SLASH && text[at + 1] === SLASH) next = endOfLine(text, at);
    else next = skipBlockComment(text, skipContinuation(text, at));
    if (next === at) return at;
    at = skipBlanks(text, next);
  }
}
