/** results.ts words a result for either scheme. Where the scheme is known, more can be said. */

import type { Scheme } from "./files/kinds.js";
import type { Wording } from "./files/mismatch.js";
import type { Reason } from "./results.js";

const WORDING: Record<Scheme, Partial<Record<Reason, Partial<Wording>>>> = {
  epid2: {
    "key-invalid": { explanation: "the key or credential does not fit the group key" },
    "file-header": {
      explanation: "the header is not that of an EPID 2.0 file of the expected type",
    },
    "ca-certificate": { explanation: "the file is not an EPID 2.0 CA certificate" },
    "signature-size": { explanation: "no EPID 2.0 signature has this size and proof count" },
    "key-size": {
      hint: "a member key has 144 bytes (80 compressed), a credential 112, an issuer key 48",
    },
    "join-size": {
      explanation: "no join request has this size",
      hint: "a request has 128 bytes (196 for a split key)",
    },
  },
  daa: {
    "file-header": { hint: "check that no two files were swapped" },
    "signature-size": { explanation: "an ECC-DAA signature has 356 bytes, or 421 with a basename" },
    "key-size": {
      hint: "a member key has 400 bytes (32 bare), a credential 324 (260 without its proof), an issuer key 64",
    },
    "join-size": {
      hint: "a request has 161 bytes, a hello 213 or 405, a challenge 169 or 357, a response 226",
    },
  },
};

export function wordingOf(reason: Reason, scheme: Scheme = "epid2"): Partial<Wording> | undefined {
  return WORDING[scheme][reason];
}
