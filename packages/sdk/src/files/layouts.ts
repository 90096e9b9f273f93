/**
 * Tells what a file is from its size, header and count. Whether it is sound is for the core to say.
 * This cannot ask the core, since it runs before the module loads and inside its failing calls.
 * A test holds the sizes of lists and signatures to the core's.
 */

import { blsMatchesOf } from "./bls-layouts.js";
import { daaMatchesOf } from "./daa-layouts.js";
import { epidMatchesOf } from "./epid-layouts.js";
import { curveInHeader } from "./header.js";
import type { Scheme } from "./kinds.js";
import { Evidence, type Match } from "./match.js";

const isStated = ({ evidence }: Match) => evidence === Evidence.structure;

/** The other scheme's files are only named, so they never decide how a file is decoded. */
const asHints = (matches: Match[]) =>
  matches.map((match) => ({ ...match, evidence: Evidence.hint }));

/**
 * Every kind that the file may be to a reader of one scheme, the likeliest first. A size alone may
 * suit both schemes, and then means the reader's own.
 */
export function matchesOf(bytes: Uint8Array, own: Scheme = "epid2"): Match[] {
  if (curveInHeader(bytes) === "bls12-381") {
    const named = blsMatchesOf(bytes);
    return named[0]?.scheme === own ? named : asHints(likeliest(named));
  }
  const epid = epidMatchesOf(bytes);
  const daa = daaMatchesOf(bytes);
  if (own === "epid2") {
    if (epid.some(isStated)) return epid;
    const telling = daa.filter(({ evidence }) => evidence !== Evidence.size);
    return telling.length > 0 ? asHints(telling) : epid;
  }
  if (daa.some(isStated)) return daa;
  // The schemes have one kind of certificate.
  if (epid[0]?.kind === "ca" && epid[0].scheme === "epid2") return [{ ...epid[0], scheme: own }];
  return epid.some(isStated) || daa.length === 0 ? asHints(likeliest(epid)) : daa;
}

/** The matches that are as likely as the first. A bare, empty PrivRL is also a SigRL. */
export function likeliest(matches: readonly Match[]): Match[] {
  return matches.filter(({ evidence }) => evidence === matches[0]?.evidence);
}
