/** What each field of a signature is, and what it gives away. The SDK names the fields. */

import type { SchemeName } from "@anonattest/api";

export type Meaning = readonly [title: string, line: string];

const response = (secret: string): Meaning => [
  "Response",
  `Proves knowledge of ${secret}. A random number masks it, so it reveals nothing.`,
];
const SIGNER_NONCE: Meaning = [
  "Signer's nonce",
  "A random number that goes into the challenge, as a TPM 2.0 requires.",
];

export const MEANINGS: Record<SchemeName, Record<string, Meaning>> = {
  epid: {
    B: [
      "Base",
      "A random point, or the hash of the basename. Whoever guesses the basename can confirm it here.",
    ],
    K: [
      "Pseudonym",
      "The base multiplied by the member's secret f. It repeats under one basename, and a leaked key can be tested against it.",
    ],
    T: [
      "Blinded credential",
      "The issuer's certificate on the key, hidden by a fresh random number. Even the issuer cannot recognise it.",
    ],
    c: [
      "Challenge",
      "A hash of the group key, these points, the proof's commitments and the message. It can confirm a guess at the message.",
    ],
    sx: response("x, the issuer's part of the key"),
    sf: response("f, the member's secret"),
    sa: response("a, the number that blinds T"),
    sb: response("b, the product of a and x"),
    n: [SIGNER_NONCE[0], `${SIGNER_NONCE[1]} It shows that the key is a split one.`],
  },
  daa: {
    c: [
      "Challenge",
      "A hash of the proof's commitments, the message and n. It can confirm a guess at the message.",
    ],
    s: response("the member's secret key"),
    R: [
      "Credential, A",
      "R, S, T and W are the credential's four points, multiplied by one fresh random number. Without the member's key, even the issuer cannot recognise them.",
    ],
    S: [
      "Credential, B",
      "R multiplied by the issuer's secret y, which a pairing checks. Alone, it reveals nothing of the member.",
    ],
    T: [
      "Credential, C",
      "R + W multiplied by the issuer's secret x, which a pairing checks. Alone, it reveals nothing of the member.",
    ],
    W: [
      "Credential, D",
      "S multiplied by the member's secret key. A leaked key can be tested against it.",
    ],
    n: [SIGNER_NONCE[0], `${SIGNER_NONCE[1]} It is not the verifier's nonce, and reveals nothing.`],
    K: [
      "Pseudonym",
      "The basename's point multiplied by the member's secret key. It repeats under one basename, which links the signatures.",
    ],
  },
};

export const SIG_RL_VERSION: Meaning = [
  "SigRL version",
  "The version that the signer used, or 0 for none. A device with an unusual version stands out.",
];

export const PROOFS: Meaning = [
  "SigRL proofs",
  "One for each entry: a point T, a challenge c and two responses. Each shows that the signer did not make that entry, and nothing more.",
];
