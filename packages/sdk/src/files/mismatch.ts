/** Words for a file that is in the wrong place. */

import { type FileKind, nameOf } from "./kinds.js";
import { Evidence, likeliest, type Match, matchesOf } from "./layouts.js";
import { isPlainText } from "./text/characters.js";

export interface Wording {
  readonly explanation: string;
  readonly hint: string;
}

export const FOREIGN_HINT =
  "only EPID 2.0 is supported, and no file converts from one to the other";

export function namesOfMatches(matches: readonly Match[]): string {
  const found = likeliest(matches);
  const names = found.map(({ kind, scheme }, index) =>
    nameOf(kind, index === found.length - 1 ? scheme : undefined),
  );
  return [...new Set(names)].join(" or ");
}

export const isOfKind = (match: Match, kind: FileKind | undefined) =>
  match.scheme === "epid2" && (kind === undefined || match.kind === kind);

/** Such as "this is a SigRL, not a group key". Undefined unless the file is known as another. */
export function explainOtherKind(bytes: Uint8Array, expected?: FileKind): Wording | undefined {
  if (bytes.length === 0 && expected) {
    const hint = "check that whatever wrote it succeeded";
    return { explanation: `this is empty, where ${nameOf(expected)} is needed`, hint };
  }
  const matches = matchesOf(bytes);
  const [found] = matches;
  if (!found || matches.some((match) => isOfKind(match, expected))) return undefined;
  const names = namesOfMatches(matches);
  if (found.scheme !== "epid2" || !expected) {
    return { explanation: `this is ${names}`, hint: FOREIGN_HINT };
  }
  // A file that was cut short may have any size, so a size alone leaves room for that.
  const doubt = found.evidence === Evidence.size ? ", and that this one is complete" : "";
  const isBulk = found.kind === (expected === "key" ? "bulkKeys" : "bulkGroups");
  return {
    explanation: `this is ${names}, not ${nameOf(expected)}`,
    hint:
      isBulk && (expected === "key" || expected === "group")
        ? "take one record out of the file, and give that"
        : `check that no two files were swapped${doubt}`,
  };
}

/** Why bytes that had to be exact were refused, if more can be said than that they do not fit. */
export function explainMismatch(bytes: Uint8Array, expected?: FileKind): Wording | undefined {
  if (!isPlainText(bytes)) return explainOtherKind(bytes, expected);
  return {
    explanation: `this is text, not the bytes of ${expected ? nameOf(expected) : "a file"}`,
    hint: "if it is hex, base64 or a C array, pass it through decodeFile",
  };
}
