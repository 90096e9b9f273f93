import { CREDENTIAL, SIGNATURE } from "./formats.js";
import { signatureChallenge, signatureDigest } from "./hashes.js";
import { mapValues, randomBits } from "./integers.js";
import type { Member } from "./join.js";
import { BITS, BLINDING_BITS, HOST_MASKS, LEAST_E, TPM_MASKS } from "./lengths.js";
import { respond } from "./responses.js";
import { runStep, type Step } from "./steps.js";

export interface SignOptions {
  basename?: Uint8Array;
  /** The verifier's. */
  nonce?: Uint8Array;
  step?: Step;
}

/** Plays the host. What it asks of `key`, and the steps 1.b and 3.b.ii, are the TPM's work. */
export function sign(member: Member, message: Uint8Array, options: SignOptions = {}): Uint8Array {
  const { basename, nonce = new Uint8Array(), step = runStep } = options;
  const { group, key } = member;
  const { modN } = group;
  const { A, e } = CREDENTIAL.decode(member.credential);

  const zeta = step("1.a", () => group.base(basename));
  step("1.b", () => group.checkOrder(zeta, "zeta"));

  const { w, r, T1, T2 } = step("2.a", () => {
    const [w, r] = [randomBits(BLINDING_BITS), randomBits(BLINDING_BITS)];
    const T1 = (A * modN.power(group.key.h, w)) % modN.value;
    return { w, r, T1, T2: modN.product(group.commitmentPowers(w, e, r)) };
  });
  const statement = { zeta, T1, T2, NV: step("2.b", () => key.pseudonym(zeta)) };

  const proof = step("3.a.i", () => key.startProof(zeta, TPM_MASKS));
  const { masks, ...commitments } = step("3.a.ii", () => {
    const masks = mapValues(HOST_MASKS, randomBits);
    const { F1, F2, F3 } = mapValues(group.hostPowers(T1, T2, masks), (powers) =>
      modN.product(powers),
    );
    return { masks, F1: (F1 * proof.commitment) % modN.value, F2, F3, F4: proof.pseudonym };
  });
  const digest = step("3.b.i", () => signatureDigest(group.key, statement, commitments, nonce));
  const { c, nt } = step("3.b.ii", () => {
    const nt = randomBits(BITS.slack);
    return { c: signatureChallenge(digest, nt, message), nt };
  });
  const fromTpm = step("3.c.i", () => proof.respond(c));
  const fromHost = step("3.c.ii", () =>
    respond(masks, c, { e: e - LEAST_E, ee: e * e, w, r, ew: e * w, er: e * r }),
  );
  return step("4", () => SIGNATURE.encode({ ...statement, c, nt, s: { ...fromTpm, ...fromHost } }));
}
