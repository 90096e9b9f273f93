/** Words for a file that is in the wrong place. */

import { CURVE_NAMES, type Curve } from "../curves.js";
import { outcomeOf } from "../results.js";
import { knownCurveOf } from "./header.js";
import { type FileKind, type FileScheme, nameOf, SCHEME_NAMES, type Scheme } from "./kinds.js";
import { likeliest, matchesOf } from "./layouts.js";
import { Evidence, type Match } from "./match.js";
import { isPlainText } from "./text/characters.js";

export interface Wording {
  readonly explanation: string;
  readonly hint: string;
}

/** Up to here, the bytes of a secret may happen to read as text. */
const SHORTEST_TEXT = 32;

const ENTRY_POINTS = { epid2: "anonattest/epid", daa: "anonattest/daa" };

/** What to do about a file of another scheme than the reader's. */
export function hintForScheme(found: FileScheme, own: Scheme): string {
  if (found !== "epid2" && found !== "daa") {
    return "only EPID 2.0 is supported, and no file converts from one to the other";
  }
  return `${SCHEME_NAMES[own]} is needed here, and the schemes do not mix; in code, ${ENTRY_POINTS[found]} reads this file`;
}

export function namesOfMatches(matches: readonly Match[], own: Scheme): string {
  const found = likeliest(matches);
  const names = found.map(({ kind, scheme, described }, index) =>
    nameOf(
      kind,
      index === found.length - 1 && scheme !== own ? scheme : undefined,
      described?.name,
    ),
  );
  return [...new Set(names)].join(" or ");
}

export const isOfKind = (match: Match, kind: FileKind | undefined, own: Scheme) =>
  match.scheme === own && (kind === undefined || match.kind === kind);

/** Such as "this is a SigRL, not a group key". Undefined unless the file is known as another. */
export function explainOtherKind(
  bytes: Uint8Array,
  expected: FileKind | undefined,
  own: Scheme,
): Wording | undefined {
  const all = matchesOf(bytes, own);
  if (all.some((match) => isOfKind(match, expected, own))) return undefined;
  if (bytes.length === 0 && expected) {
    const hint = "check that whatever wrote it succeeded";
    return { explanation: `this is empty, where ${nameOf(expected)} is needed`, hint };
  }
  const matches = all.filter(({ isVague }) => !isVague);
  const [found] = matches;
  if (!found) return undefined;
  const names = namesOfMatches(matches, own);
  if (found.scheme !== own || !expected) {
    return { explanation: `this is ${names}`, hint: hintForScheme(found.scheme, own) };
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

/** For something of one curve, named as in "the signer is", where the other is in use. */
export function explainCurves(subject: string, found: Curve, needed: Curve): Wording {
  return {
    explanation: `${subject} on ${CURVE_NAMES[found]}, but ${CURVE_NAMES[needed]} is needed here`,
    hint: outcomeOf("file-curve").hint,
  };
}

/** Undefined unless the bytes are known as a file of the reader's scheme on another curve. */
export function explainOtherCurve(
  bytes: Uint8Array,
  expected: FileKind | undefined,
  own: Scheme,
  needed: Curve,
): Wording | undefined {
  const found = knownCurveOf(bytes);
  if (!found || found === needed) return undefined;
  if (bytes.length > SHORTEST_TEXT && isPlainText(bytes)) return undefined;
  const matches = matchesOf(bytes, own).filter(({ scheme }) => scheme === own);
  // A certificate serves both curves, and so may a bare secret.
  const match =
    matches.find(({ kind }) => kind === expected) ??
    matches.find(({ kind, isVague }) => !isVague && kind !== "ca" && kind !== "secret");
  return match && explainCurves(`this is ${namesOfMatches([match], own)}`, found, needed);
}

/** Why bytes that had to be exact were refused, if more can be said than that they do not fit. */
export function explainMismatch(
  bytes: Uint8Array,
  expected?: FileKind,
  own: Scheme = "epid2",
): Wording | undefined {
  if (!isPlainText(bytes)) return explainOtherKind(bytes, expected, own);
  return {
    explanation: `this is text, not the bytes of ${expected ? nameOf(expected) : "a file"}`,
    hint: "if it is hex, base64 or a C array, pass it through decodeFile",
  };
}
