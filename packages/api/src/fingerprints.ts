/** The fingerprints of endorsement keys, as they are pasted and as factories list them. */

/** Whole, or in bytes between colons, dashes or spaces. A TPM's name for the key begins with 000b. */
const FINGERPRINT =
  /(?<![\w:])(?:0x)?(?:000b)?([\da-f]{64})(?!\w)|(?<!\w|\b[\da-f]{2}[: ])((?:[\da-f]{2}[: ]){31}[\da-f]{2})(?!\w|[: ][\da-f]{2}\b)|(?<![\w-])((?:[\da-f]{2}-){31}[\da-f]{2})(?![\w-])/gi;
const EMPTY_OR_COMMENT = /^[\s,;"]*$|^\s*#+(\s|$)/;
const LONG_HEX = /([\da-f]{2}[: ]?){8}|([\da-f]{2}-){8}/i;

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
  const spelling = found[1] ?? found[2] ?? (found[3] as string);
  return { digits: spelling.replace(/[: -]/g, "").toLowerCase() };
}

export interface FingerprintList {
  /** None if there is a fault. */
  fingerprints: string[];
  fault?: { cause: string; hint: string };
}

/** One on each line, among any other columns. */
export function readFingerprints(text: string): FingerprintList {
  const rows = text.split(/\r\n?|\n/);
  const headingRows = countHeadingRows(rows);
  const fingerprints = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (index < headingRows || EMPTY_OR_COMMENT.test(row)) continue;
    const read = readRow(row);
    if ("fault" in read) {
      const hint = 'put one of 64 hex digits on each line, and "# " before any line to be skipped';
      return { fingerprints: [], fault: { cause: `line ${index + 1} ${read.fault}`, hint } };
    }
    fingerprints.add(read.digits);
  }
  return { fingerprints: [...fingerprints] };
}
