import { checkPrimeSync } from "node:crypto";
import { APPLICATION, CHALLENGE, CREDENTIAL, HOST_NONCE, KEY_PROOF, OFFER } from "./formats.js";
import type { Group } from "./group.js";
import { joinDigest, offerChallenge, tpmChallenge } from "./hashes.js";
import { randomBits } from "./integers.js";
import type { Issuer } from "./issuer.js";
import { BITS, GREATEST_E, JOIN_MASKS, LEAST_E } from "./lengths.js";
import { demand, runStep, type Step } from "./steps.js";
import type { Tpm, TpmKey } from "./tpm.js";

export interface JoinOptions {
  /** Each value gives the TPM another key. */
  counter?: number;
  /** The issuer's. */
  rogueList?: readonly Uint8Array[];
  step?: Step;
}

export interface Member {
  readonly group: Group;
  readonly credential: Uint8Array;
  readonly key: TpmKey;
}

/** The host's check that A is the e-th root of B, and a power of B, which hides no mark. */
function checkOffer(group: Group, U: bigint, nonce: bigint, offer: Uint8Array) {
  const { A, e, vIssuer, c, se } = OFFER.decode(offer);
  group.checkResidue(A, "A");
  demand(e >= LEAST_E && e <= GREATEST_E, "e is out of range");
  demand(checkPrimeSync(e), "e is not prime");
  const B = group.certified(U, vIssuer);
  demand(group.modN.power(A, e) === B, "A is not the root");
  const maskedA = group.modN.product([
    [A, c],
    [B, se],
  ]);
  const expected = offerChallenge(group.key, { U, vIssuer, A, maskedA, nonce });
  demand(c === expected, "the issuer's proof fails");
  return { credential: CREDENTIAL.encode({ A, e }), vIssuer };
}

/** Plays the host between a TPM and an issuer. Throws a `Refusal` if any of the three objects. */
export function join(group: Group, tpm: Tpm, issuer: Issuer, options: JoinOptions = {}): Member {
  const { counter = 0, rogueList = [], step = runStep } = options;

  const zeta = step("1", () => group.base(issuer.name));
  const { key, ...statement } = step("2", () => {
    group.checkOrder(zeta, "zeta");
    const key = tpm.createKey(group, issuer.name, counter);
    return {
      key,
      endorsementKey: tpm.endorsementKey,
      U: key.commitment(),
      NI: key.pseudonym(zeta),
    };
  });
  const { U, NI } = statement;
  const admitted = step("3", () => issuer.admit(APPLICATION.encode(statement), rogueList));

  const proof = step("4.a", () => key.startProof(zeta, JOIN_MASKS));
  const challenge = step("4.b", () => admitted.challenge());
  const { nonce, sealedSecret } = CHALLENGE.decode(challenge.message);
  const digest = step("4.c", () =>
    joinDigest(group.key, { U, NI, maskedU: proof.commitment, maskedNI: proof.pseudonym, nonce }),
  );
  const { c, nt } = step("4.d", () => {
    const nt = randomBits(BITS.slack);
    return { c: tpmChallenge(digest, nt), nt };
  });
  const answer = step("4.e", () => ({ s: proof.respond(c), tag: tpm.endorse(U, sealedSecret) }));
  const keyProof = step("4.f", () => KEY_PROOF.encode({ c, nt, ...answer }));
  const proven = step("4.g", () => challenge.check(keyProof));

  const certified = step("5", () => proven.certify());
  const hostNonce = step("6.a", () => randomBits(BITS.slack));
  const offer = step("6.b", () => certified.offer(HOST_NONCE.encode({ nonce: hostNonce })));
  const { credential, vIssuer } = step("6.c", () => checkOffer(group, U, hostNonce, offer));
  // In step 7 the host only passes v'' on.
  return { group, credential, key: step("8", () => key.complete(vIssuer)) };
}
