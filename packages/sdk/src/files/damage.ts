/** Names what happened to a file on its way. None of it can be undone safely. */

import type { Scheme } from "./kinds.js";
import { matchesOf } from "./layouts.js";
import { Evidence } from "./match.js";
import type { Wording } from "./mismatch.js";
import {
  CR,
  describeFault,
  isControl,
  isUtf16,
  LF,
  SAMPLE_BYTES,
  withCharacters,
} from "./text/characters.js";

/** Random bytes form this many UTF-8 sequences in a row about once in 2^24. */
const TELLING_SEQUENCES = 8;
const TELLING_UNITS = 8;
const TRANSFER_HINT = "get the file again, and move it in binary mode or as base64";

function beginsAsUtf8(file: Uint8Array): boolean {
  let sequences = 0;
  let owed = 0;
  for (const byte of file.subarray(0, SAMPLE_BYTES)) {
    const isContinuation = byte >> 6 === 0b10;
    if (isContinuation !== owed > 0) return false;
    if (isContinuation) owed--;
    else if (byte >= 0x80) [owed, sequences] = [byte >= 0xe0 ? 2 : 1, sequences + 1];
  }
  return sequences >= TELLING_SEQUENCES;
}

function fitsWithoutAddedReturns(file: Uint8Array, own: Scheme): boolean {
  const restored = new Uint8Array(new ArrayBuffer(file.length));
  let size = 0;
  for (let at = 0; at < file.length; at++) {
    if (file[at] === LF && file[at - 1] !== CR) size = Number.NaN;
    if (Number.isNaN(size)) break;
    if (file[at] !== CR || file[at + 1] !== LF) restored[size++] = file[at] as number;
  }
  const [match] = size < file.length ? matchesOf(restored.subarray(0, size), own) : [];
  restored.fill(0);
  return match !== undefined && match.evidence >= Evidence.size;
}

/** Where text that is all but clean has its first control character. A raw file is far from that. */
function findStrayControl(sample: Uint8Array): string | undefined {
  const offset = sample.findIndex(isControl);
  const strays = sample.reduce((count, byte) => count + Number(isControl(byte) || byte >= 0x80), 0);
  if (offset < 0 || strays > sample.length / 10) return undefined;
  return describeFault(sample, { offset, problem: "a control character" });
}

/** Every second byte of such a text is zero, and the others are not: no raw file is like that. */
export function explainUnmarkedUtf16(file: Uint8Array): Wording | undefined {
  const units = Math.min(file.length, SAMPLE_BYTES) >> 1;
  if (units < TELLING_UNITS || isUtf16(file)) return undefined;
  const isText = [0, 1].some((low) => {
    let characters = 0;
    for (let at = 0; at < 2 * units; at += 2) {
      const byte = file[at + low] as number;
      if (file[at + 1 - low] === 0 && byte < 0x80 && !isControl(byte)) characters++;
    }
    return characters > 0.9 * units;
  });
  if (!isText) return undefined;
  const hint = "save it as UTF-8, or as UTF-16 with a BOM";
  return { explanation: "this is text in UTF-16 without a BOM", hint };
}

/** For a file that is neither clean text nor any kind of raw file. */
export function explainDamage(file: Uint8Array, own: Scheme): Wording | undefined {
  const stray = withCharacters(file.subarray(0, SAMPLE_BYTES), findStrayControl);
  if (stray) {
    const hint = "remove it, with any colour codes that a terminal added";
    return { explanation: `this is text, but has ${stray}`, hint };
  }
  if (isUtf16(file) && file.length > 2) {
    return {
      explanation:
        "this is binary data that was saved as UTF-16 text, as PowerShell's > does, and bytes were lost",
      hint: "have the program write the file itself, or redirect it in cmd.exe",
    };
  }
  if (beginsAsUtf8(file)) {
    const explanation = "this is binary data that was saved as UTF-8 text, which changed its bytes";
    return { explanation, hint: TRANSFER_HINT };
  }
  if (fitsWithoutAddedReturns(file, own)) {
    const explanation = "this is binary data in which each LF byte was turned into CR LF";
    return { explanation, hint: `${TRANSFER_HINT}; in Git, mark it as binary` };
  }
  return undefined;
}
