/** From the core's results to errors that say which input is at fault, and what it really is. */

import type { Curve } from "./curves.js";
import { AnonattestError } from "./errors.js";
import { type FileKind, KINDS, type Scheme } from "./files/kinds.js";
import { explainMismatch, explainOtherCurve } from "./files/mismatch.js";
import { OK, type Reason, reasonOf } from "./results.js";
import { wordingOf } from "./scheme-wording.js";

/** Results that point at their own cause, whichever input the call was about. */
const FIXED_INPUTS: Partial<Record<Reason, string | undefined>> = {
  "ca-certificate": "ca",
  "member-listed": "sigRl",
  "message-nonce": "nonce",
  "basename-reserved": "basename",
  "presignature-spent": "presignature",
  "presignature-mismatch": "presignature",
  entropy: undefined,
  memory: undefined,
};

/** Results that may mean no more than that the file is of another kind. */
const MISFITS: readonly Reason[] = [
  "file-size",
  "file-curve",
  "file-header",
  "file-unsigned",
  "list-count",
  "signature-size",
  "key-size",
  "join-size",
];

/** @internal */
export interface Context {
  /** What the bytes should have been, where the name of the input does not say. */
  readonly kind?: FileKind | undefined;
  /** The certificate that the call was given. */
  readonly ca?: Uint8Array | undefined;
  /** Of the caller. The default is EPID. */
  readonly scheme?: Scheme;
  /** Of the caller. Without it, the bytes are not asked for theirs. */
  readonly curve?: Curve | undefined;
}

function kindOfInput(input = ""): FileKind | undefined {
  if (input === "request") return "joinRequest";
  return Object.hasOwn(KINDS, input) ? (input as FileKind) : undefined;
}

function curveError(bytes: Uint8Array, input?: string, context: Context = {}) {
  const { kind = kindOfInput(input), scheme = "epid2", curve } = context;
  const wording = curve && explainOtherCurve(bytes, kind, scheme, curve);
  return wording && new AnonattestError("file-curve", { input, ...wording });
}

/** @internal Throws if the bytes are a file of another curve than the caller's. */
export function checkCurve(bytes: Uint8Array, input: string | undefined, context?: Context): void {
  const error = curveError(bytes, input, context);
  if (error) throw error;
}

/** @internal For bytes that are no file of the expected kind. It says what they are, if it can. */
export function misfitError(
  reason: Reason,
  input: string | undefined,
  bytes: Uint8Array,
  context?: Context,
): AnonattestError {
  const wording = explainMismatch(bytes, context?.kind ?? kindOfInput(input), context?.scheme);
  return (
    curveError(bytes, input, context) ??
    new AnonattestError(reason, {
      input,
      ...wordingOf(reason, context?.scheme, context?.curve),
      ...wording,
    })
  );
}

/**
 * @internal Throws unless a call of the core succeeded. `input` names what the call examined. With its
 * `bytes`, the error says what a misplaced file really is.
 */
export function check(result: number, input?: string, bytes?: Uint8Array, context?: Context): void {
  if (result === OK) return;
  const reason = reasonOf(result);
  if (reason === "ca-certificate" && context?.ca) {
    throw misfitError(reason, "ca", context.ca, { ...context, kind: "ca", curve: undefined });
  }
  if (bytes && MISFITS.includes(reason)) throw misfitError(reason, input, bytes, context);
  // FP256BN's core knows nothing of the other curve's files, and may fail on them in any way.
  if (bytes) checkCurve(bytes, input, context);
  throw new AnonattestError(reason, {
    input: reason in FIXED_INPUTS ? FIXED_INPUTS[reason] : input,
    ...wordingOf(reason, context?.scheme, context?.curve),
  });
}
