import type { Curve } from "./curves.js";
import { AnonattestError } from "./errors.js";
import type { Scheme } from "./files/kinds.js";
import { explainMismatch, explainOtherCurve } from "./files/mismatch.js";
import { excessError } from "./inputs.js";
import { LIMITS } from "./limits.js";
import { outcomeOf, type Reason, type Status } from "./results.js";
import { wordingOf } from "./scheme-wording.js";

export type ListKind = "privRl" | "sigRl" | "groupRl" | "verifierRl";

export type ListVersions = Partial<Record<ListKind, number>>;

/** The answer to one verification. It is plain data, and survives JSON unchanged. */
export interface Verdict {
  /** Accept the signature only if this is "valid". */
  status: Status;
  reason: Reason;
  /** A sentence for people. Its wording may change. */
  explanation: string;
  /** What to do about it, for people. Absent when the signature is valid. */
  hint?: string;
  /** Whether a CA's signature was checked on the group and on the issuer's lists. */
  authenticated: boolean;
  /** The version of each list that was consulted before the verdict fell. */
  checkedLists: ListVersions;
  /** ECC-DAA only: those of `checkedLists` that are bare files, with no version and no signature. */
  bareLists?: ListKind[];
  /** In hex. Present under a basename, once the signature has proved that it is the signer's. */
  pseudonym?: string;
  /** Both versions, when the reason is "sig-rl-version". */
  sigRlVersions?: { signer: number; verifier: number };
  /** The index of the list entry that revoked the signature. */
  entry?: number;
}

export interface Link {
  /** True only if both signatures are valid, and one member made them under one basename. */
  linked: boolean;
  verdicts: [Verdict, Verdict];
}

/** @internal The verdict for a reason, before any list. Throws if the call was at fault. */
export function verdictOf(reason: Reason, authenticated: boolean): Verdict {
  const { status, explanation, hint } = outcomeOf(reason);
  if (status === "refused") throw new AnonattestError(reason);
  const verdict: Verdict = { status, reason, explanation, authenticated, checkedLists: {} };
  if (hint) verdict.hint = hint;
  return verdict;
}

/** Results that may mean no more than that the bytes are something else. */
const MISFITS: readonly Reason[] = ["signature-size", "file-size", "file-header", "file-curve"];

/** @internal The verdict for the core's reason. It says what a misplaced file really is. */
export function verdictOnSignature(
  reason: Reason,
  signature: Uint8Array,
  { scheme, curve, authenticated }: { scheme: Scheme; curve: Curve; authenticated: boolean },
): Verdict {
  const verdict = verdictOf(reason, authenticated);
  if (reason === "ok") return verdict;
  const mixed =
    verdict.status === "malformed" && explainOtherCurve(signature, "signature", scheme, curve);
  if (mixed) return { ...verdictOf("file-curve", authenticated), ...mixed };
  const misfit = MISFITS.includes(reason) && explainMismatch(signature, "signature", scheme);
  return Object.assign(verdict, wordingOf(reason, scheme, curve), misfit);
}

/** @internal The verdict on a signature or message that is past its limit, if one is. */
export function excessVerdict(
  signature: Uint8Array,
  message: Uint8Array,
  authenticated: boolean,
): Verdict | undefined {
  if (signature.length <= LIMITS.signature && message.length <= LIMITS.message) return undefined;
  const input = signature.length > LIMITS.signature ? "signature" : "message";
  const { explanation, hint } = excessError(input, LIMITS[input], input);
  return { ...verdictOf("too-large", authenticated), explanation, hint };
}
