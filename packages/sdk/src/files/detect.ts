import { isContainer } from "../daa/container.js";
import { AnonattestError } from "../errors.js";
import type { BytesOrText } from "../inputs.js";
import { beginsAsGroup } from "./daa-layouts.js";
import { decodeAnyForm } from "./decode.js";
import type { FileScheme, Scheme } from "./kinds.js";
import { matchesOf } from "./layouts.js";
import { Evidence } from "./match.js";

/** What a reader of one scheme makes of the file. `isSure` if it is that scheme's group. */
function guess(
  file: BytesOrText,
  own: Scheme,
): { scheme?: FileScheme | undefined; isSure?: boolean } {
  let bytes: Uint8Array;
  try {
    ({ bytes } = decodeAnyForm(file, own, "group"));
  } catch (error) {
    if (error instanceof AnonattestError) return {};
    throw error;
  }
  const matches = matchesOf(bytes, own);
  const isSure = matches.some(
    ({ kind, evidence }) => kind === "group" && evidence >= Evidence.size,
  );
  const isDaa = isContainer(bytes) || beginsAsGroup(bytes);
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
