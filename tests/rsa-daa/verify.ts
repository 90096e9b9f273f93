import { type Decoded, SIGNATURE } from "./formats.js";
import type { Group } from "./group.js";
import { signatureChallenge, signatureDigest } from "./hashes.js";
import { HOST_MASKS, LEAST_E, TPM_MASKS } from "./lengths.js";
import { checkRanges } from "./responses.js";
import type { SignOptions } from "./sign.js";
import { demand, runStep } from "./steps.js";

export interface VerifyOptions extends SignOptions {
  rogueList?: readonly Uint8Array[];
}

type Signature = Decoded<typeof SIGNATURE>;

/** zeta and NV must have order rho. */
function checkProof(group: Group, signature: Signature, message: Uint8Array, nonce: Uint8Array) {
  const { zeta, T1, T2, NV, c, nt, s } = signature;
  const { modN, key } = group;
  group.checkResidue(T1, "T1");
  group.checkResidue(T2, "T2");
  checkRanges(s, { f0: TPM_MASKS.f0, f1: TPM_MASKS.f1, e: HOST_MASKS.e });

  const { F1, F2, F3 } = group.hostPowers(T1, T2, { ...s, e: s.e + c * LEAST_E });
  const commitments = {
    F1: modN.product([...F1, ...group.keyPowers(s), [group.ZInverse, c]]),
    F2: modN.product([...F2, [T2, -c]]),
    F3: modN.product(F3),
    F4: group.pseudonym(zeta, s, [NV, key.rho - c]),
  };
  const digest = signatureDigest(key, signature, commitments, nonce);
  demand(c === signatureChallenge(digest, nt, message), "the proof fails");
}

/** Throws a `Refusal` unless a member that is not on the rogue list signed the message. */
export function verify(
  group: Group,
  bytes: Uint8Array,
  message: Uint8Array,
  options: VerifyOptions = {},
): void {
  const { basename, nonce = new Uint8Array(), rogueList = [], step = runStep } = options;
  const signature = SIGNATURE.decode(bytes);
  const { zeta, NV } = signature;
  // Step 2 comes first, so that step 1 may reduce exponents modulo rho.
  step("2", () => {
    group.checkOrder(zeta, "zeta");
    group.checkOrder(NV, "NV");
  });
  step("1", () => checkProof(group, signature, message, nonce));
  if (basename) step("3", () => demand(zeta === group.base(basename), "wrong basename"));
  step("4", () => group.checkNotRogue(zeta, NV, rogueList));
}

/** Whether one key made two signatures. Verify both first, under one basename. */
export function areLinked(first: Uint8Array, second: Uint8Array): boolean {
  return SIGNATURE.decode(first).NV === SIGNATURE.decode(second).NV;
}
