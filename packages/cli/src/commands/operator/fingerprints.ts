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
const EMPTY_ROW = /^[\s,;"]*(#|$)/;

export function parseFingerprint(text: string, source: string): string {
  const digits = parseHex(text, source).replace(/^000b(?=.{64}$)/, "");
  if (digits.length === FINGERPRINT_DIGITS) return digits;
  throw new Failure("usage", `${source} is not a fingerprint`, HINT);
}

/** One on each line, among any other columns. A heading is known by the word "fingerprint". */
export function readFingerprints(file: FileArgument, inputs: Inputs): string[] {
  const fingerprints: string[] = [];
  const rows = inputs.readLines("fingerprints", file, MOST_LIST_BYTES);
  for (const [index, row] of rows.entries()) {
    if (EMPTY_ROW.test(row)) continue;
    const [found, ...others] = row.matchAll(FINGERPRINT);
    if (found && others.length === 0) {
      fingerprints.push(parseHex(found[1] ?? (found[2] as string), `${file}`));
      continue;
    }
    const isHeading = !found && fingerprints.length === 0 && /^\D*fingerprint/i.test(row);
    if (isHeading && !/[\da-f]{8}/i.test(row)) continue;
    const cause = `${file}: line ${index + 1} has ${found ? "more than one" : "no"} fingerprint`;
    const hint = "put one of 64 hex digits on each line, and # before any line to be skipped";
    throw new Failure("malformed", cause, hint);
  }
  if (fingerprints.length > 0) return fingerprints;
  throw new Failure("malformed", `${file} holds no fingerprint`, HINT);
}
