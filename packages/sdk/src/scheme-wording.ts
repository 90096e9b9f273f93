/** results.ts words a result for either scheme. Where the scheme is known, more can be said. */

import type { Curve } from "./curves.js";
import type { Scheme } from "./files/kinds.js";
import type { Wording } from "./files/mismatch.js";
import type { Reason } from "./results.js";

type Wordings = Record<Scheme, Partial<Record<Reason, Partial<Wording>>>>;

const HEADER = { hint: "check that no two files were swapped" };

const WORDING: Wordings = {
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
    "file-header": HEADER,
    "signature-size": { explanation: "an ECC-DAA signature has 356 bytes, or 421 with a basename" },
    "key-size": {
      hint: "a member key has 400 bytes (32 bare), a credential 324 (260 without its proof), an issuer key 64",
    },
    "join-size": {
      hint: "a request has 161 bytes, a hello 213 or 405, a challenge 169 or 357, a response 226",
    },
  },
};

const LIST_ENTRY = { explanation: "a list entry is out of range, outside G1 or the identity" };
const GROUP_POINT = {
  explanation: "the group key holds a point that is not in its group, or is the identity",
};

/** What reads otherwise on BLS12-381, where sizes differ and G1 is not the whole curve. */
const ON_BLS12_381: Wordings = {
  epid2: {
    "file-header": HEADER,
    "list-entry": LIST_ENTRY,
    "group-point": GROUP_POINT,
    "signature-encoding": {
      explanation: "the signature holds a point outside G1 or a value out of range",
    },
    "group-hash": {
      explanation: "the group id names another hash than SHA-256, the only one on BLS12-381",
      hint: "the fourth hex digit of a group id must be 0; only FP256BN has other hashes",
    },
    "key-size": { hint: "a member key has 140 bytes, a credential 108, an issuer key 60" },
    "join-size": { hint: "a request has 124 bytes" },
  },
  daa: {
    "list-entry": LIST_ENTRY,
    "group-point": GROUP_POINT,
    "signature-size": { explanation: "an ECC-DAA signature has 300 bytes, or 348 with a basename" },
    "key-size": {
      hint: "a member key has 344 bytes (44 bare), a credential 268 (204 without its proof), an issuer key 76",
    },
    "join-size": { hint: "a request has 156 bytes, a hello 120, a challenge 160, a response 232" },
    "endorsement-key": { hint: "use the hello of a software signer or a device, unchanged" },
    "signing-key": {
      explanation: "the signing key is not a point of G1",
      hint: "use the hello of a software signer or a device, unchanged",
    },
    "group-unproven": { hint: "join with the issuer's 300-byte public key, bare or signed" },
  },
};

export function wordingOf(
  reason: Reason,
  scheme: Scheme = "epid2",
  curve?: Curve,
): Partial<Wording> | undefined {
  const wording = WORDING[scheme][reason];
  return curve === "bls12-381" ? { ...wording, ...ON_BLS12_381[scheme][reason] } : wording;
}
