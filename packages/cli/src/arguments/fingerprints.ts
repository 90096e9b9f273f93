/** The fingerprints of endorsement keys, as they are typed and as factories list them. */

import { parseHex } from "../decode-argument.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

const FINGERPRINT_DIGITS = 64;
const MOST_LIST_BYTES = 128 * 1024 * 1024;
const HINT = "give the 64 hex digits that anonattest tpm identify or device join prints";

export function parseFingerprint(text: string, source: string): string {
  const digits = parseHex(text, source).replace(/^000b(?=.{64}$)/, "");
  if (digits.length === FINGERPRINT_DIGITS) return digits;
  throw new Failure("usage", `${source} is not a fingerprint`, HINT);
}

export async function readFingerprintFile(file: FileArgument, inputs: Inputs): Promise<string[]> {
  const { readFingerprints } = await import("@anonattest/api");
  const text = inputs.readSavedText("fingerprints", file, MOST_LIST_BYTES);
  const { fingerprints, fault } = readFingerprints(text);
  if (fault) throw new Failure("malformed", `${file}: ${fault.cause}`, fault.hint);
  if (fingerprints.length > 0) return fingerprints;
  throw new Failure("malformed", `${file} holds no fingerprint`, HINT);
}
