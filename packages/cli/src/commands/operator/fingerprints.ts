/** The fingerprints of endorsement keys, as they are typed and as factories list them. */

import { Failure } from "../../failure.js";
import type { FileArgument, Inputs } from "../../inputs.js";
import { parseHex } from "./flags.js";

const FINGERPRINT_DIGITS = 64;
const MOST_LIST_BYTES = 128 * 1024 * 1024;
const HINT = "give the 64 hex digits that anonattest tpm identify or device join prints";
/** Whole, or in bytes between colons or spaces. A TPM's name for the key has 000b before it. */
const FINGERPRINT =
  /(?<![\w:])(?:0x)?(?:000b)?([\da-f]{64})(?!\w)|(?<!\w|\b[\da-f]{2}[: ])((?:[\da-f]{2}[: ]){31}[\da-f]{2})(?!\w|[: ][\da-f]{2}\b)/gi;
const EMPTY_OR_COMMENT = /^[\s,;"]*$|^\s*#+(\s|$)/;
const LONG_HEX = /([\da-f]{2}[: ]?){8}/i;

export function parseFingerprint(text: string, source: string): string {
  const digits = parseHex(text, source).replace(/^000b(?=.{64}$)/, "");
  if (digits.length === FINGERPRINT_DIGITS) return digits;
  throw new Failure("usage", `${source} is not a fingerprint`, HINT);
}

/** Titles and headings end with the word "fingerprint", before anything that might be one. */
function countHeadingRows(rows: string[]): number {
  const firstData = rows.findIndex((row) => LONG_HEX.test(row));
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  return above.findIndex((row) => /fingerprint/i.test(row) && !EMPTY_OR_COMMENT.test(row)) + 1;
}

/** Its fingerprint, or else what is wrong with it. */
function readRow(row: string): { digits: string } | { fault: string } {
  // It may be a comment, or a row that begins with a spreadsheet's #N/A.
  if (/^\s*#/.test(row)) return { fault: "has no space after its #" };
  const [found, other] = row.matchAll(FINGERPRINT);
  if (!found || other) return { fault: `has ${found ? "more than one" : "no"} fingerprint` };
  return { digits: (found[1] ?? (found[2] as string)).replace(/[: ]/g, "").toLowerCase() };
}

/** One on each line, among any other columns. */
export function readFingerprints(file: FileArgument, inputs: Inputs): string[] {
  const rows = inputs.readLines("fingerprints", file, MOST_LIST_BYTES);
  const headingRows = countHeadingRows(rows);
  const fingerprints = rows.flatMap((row, index) => {
    if (index < headingRows || EMPTY_OR_COMMENT.test(row)) return [];
    const read = readRow(row);
    if ("digits" in read) return read.digits;
    const hint = 'put one of 64 hex digits on each line, and "# " before any line to be skipped';
    throw new Failure("malformed", `${file}: line ${index + 1} ${read.fault}`, hint);
  });
  if (fingerprints.length > 0) return fingerprints;
  throw new Failure("malformed", `${file} holds no fingerprint`, HINT);
}
