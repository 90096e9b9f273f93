/** Which flag to change when an ECC-DAA signature does not verify. */

import type { Verdict, Verifier } from "@anonattest/sdk/daa";
import type { DaaSdk } from "./daa.js";
import { type Adviser, type Evidence, holds, type VerifierSettings } from "./scheme.js";

const ONLY_RAW = "the signature holds only as a raw message, with no envelope";
const SAME_TERMS = "check that the group, the message and the basename are the signer's";

export function createAdviser(sdk: DaaSdk, { group, basename, raw }: VerifierSettings): Adviser {
  const verifiers = new Map<boolean, Promise<Verifier>>();

  async function holdsWithoutNonce({ signature, message }: Evidence, asRaw: boolean) {
    const verifier = verifiers.get(asRaw) ?? sdk.createVerifier({ group, basename, raw: asRaw });
    verifiers.set(asRaw, verifier);
    return holds((await verifier).verify(signature, message));
  }

  async function envelopeHint(evidence: Evidence): Promise<string> {
    if (raw) {
      return (await holdsWithoutNonce(evidence, false))
        ? "the signature holds only with the envelope: leave out --raw"
        : `${SAME_TERMS}, and that it signed no nonce`;
    }
    const hasNonce = Boolean(evidence.nonce?.length);
    if (await holdsWithoutNonce(evidence, true)) {
      return hasNonce
        ? `${ONLY_RAW}, so it may be a replay: have the signer use the nonce, or give --raw in its place`
        : `${ONLY_RAW}: give --raw if the signer makes those, as Xaptum's ecdaa does`;
    }
    if (!hasNonce) return `${SAME_TERMS}, and give any nonce that it signed`;
    return (await holdsWithoutNonce(evidence, false))
      ? "the signature was made without a nonce, so it may be a replay: have the signer use the nonce"
      : `${SAME_TERMS}, and that it signed this nonce`;
  }

  /** A whole signature has the wrong size only if its pseudonym is missing, or unexpected. */
  async function basenameHint({ signature }: Evidence): Promise<string | undefined> {
    const { kind, scheme, form, pseudonym } = await sdk.inspectFile(signature);
    if (kind !== "signature" || scheme !== "daa" || form !== "raw") return undefined;
    return pseudonym
      ? "give the basename that it was made under, with --basename"
      : "have the signer use the basename, or leave out --basename";
  }

  async function hintFor({ reason }: Verdict, evidence: Evidence): Promise<string | undefined> {
    if (reason === "challenge-mismatch") return envelopeHint(evidence);
    return reason === "signature-size" ? basenameHint(evidence) : undefined;
  }

  return async (verdict, evidence) => {
    const hint = await hintFor(verdict, evidence);
    return hint ? { ...verdict, hint } : verdict;
  };
}
