import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { type BytesOrText, viewOf } from "../inputs.js";
import { beginsAsGroup } from "./daa-layouts.js";
import { decodeAnyForm } from "./decode.js";
import { curveInHeader, schemeInHeader } from "./header.js";
import type { FileKind, FileScheme, Scheme } from "./kinds.js";
import { matchesOf } from "./layouts.js";
import { Evidence } from "./match.js";
import { mayBeText, withoutBom } from "./text/characters.js";

function decodedOrNothing(file: BytesOrText, own: Scheme, kind?: FileKind) {
  try {
    return decodeAnyForm(file, own, kind).bytes;
  } catch (error) {
    if (error instanceof AnonattestError) return undefined;
    throw error;
  }
}

/** What a reader of one scheme makes of the file. `isSure` if it is that scheme's group. */
function guess(
  file: BytesOrText,
  own: Scheme,
): { scheme?: FileScheme | undefined; isSure?: boolean } {
  const bytes = decodedOrNothing(file, own, "group");
  if (!bytes) return {};
  const matches = matchesOf(bytes, own);
  const isSure = matches.some(
    ({ kind, evidence }) => kind === "group" && evidence >= Evidence.size,
  );
  const isDaa = schemeInHeader(bytes) === "daa" || beginsAsGroup(bytes);
  bytes.fill(0); // it may be a key in the wrong place
  if (isSure) return { scheme: own, isSure };
  return { scheme: isDaa ? "daa" : matches.find(({ isVague }) => !isVague)?.scheme };
}

/**
 * The scheme of a group file, in any form that `decodeFile` takes. Of a damaged file, or one of
 * another kind, it is the likeliest scheme, or `undefined`. Nothing is validated.
 *
 * @example
 * const sdk = await import(schemeOfGroup(file) === "daa" ? "anonattest/daa" : "anonattest/epid");
 */
export function schemeOfGroup(file: BytesOrText): FileScheme | undefined {
  const asEpid = guess(file, "epid2");
  if (asEpid.isSure) return asEpid.scheme;
  const asDaa = guess(file, "daa");
  return asDaa.isSure ? asDaa.scheme : (asEpid.scheme ?? asDaa.scheme);
}

/**
 * The curve of a file of either scheme, in any form that `decodeFile` takes. Whatever does not name
 * another is of "fp256bn". Nothing is validated, and no module is loaded.
 *
 * @example
 * if (curveOf(group) !== "bls12-381") refuse();
 */
export function curveOf(file: BytesOrText): Curve {
  if (typeof file !== "string") {
    const raw = viewOf(file, "file");
    if (!mayBeText(raw)) return curveInHeader(withoutBom(raw));
  }
  for (const own of ["epid2", "daa"] as const) {
    const bytes = decodedOrNothing(file, own);
    const curve = bytes && curveInHeader(bytes);
    bytes?.fill(0);
    if (curve && curve !== "fp256bn") return curve;
  }
  return "fp256bn";
}
