import { type FileKind, KINDS } from "./files/kinds.js";
import { explainMismatch } from "./files/mismatch.js";
import { type ErrorCode, OK, outcomeOf, type Reason, reasonOf } from "./results.js";

interface Details {
  readonly input?: string | undefined;
  readonly explanation?: string;
  readonly hint?: string;
  readonly cause?: unknown;
}

function hintForExcess(input: string): string {
  if (input === "message" || input === "text") return "sign the digest of a long message instead";
  if (input === "basename") return "use a shorter basename, such as the verifier's name";
  const remedy = input.endsWith("Rl") ? "; if so, the list needs fewer entries" : "";
  return `check that it is the right input${remedy}`;
}

/**
 * A file that cannot be loaded, or a call that is refused. A bad signature is a verdict instead,
 * and an argument of the wrong type is a `TypeError`.
 */
export class AnonattestError extends Error {
  override readonly name = "AnonattestError";
  readonly code: ErrorCode;
  readonly reason: Reason;
  /** The option or argument at fault, such as "sigRl". */
  readonly input: string | undefined;
  /** What is wrong, for people. The message is this, after the name of the input. */
  readonly explanation: string;
  /** What to do about it, for people. */
  readonly hint: string;

  constructor(reason: Reason, { input, explanation, hint, cause }: Details = {}) {
    const outcome = outcomeOf(reason);
    const sentence = explanation ?? outcome.explanation;
    super(input ? `${input}: ${sentence}` : sentence, cause === undefined ? {} : { cause });
    this.code = outcome.status as ErrorCode;
    this.reason = reason;
    this.input = input;
    this.explanation = sentence;
    this.hint = hint ?? (reason === "too-large" && input ? hintForExcess(input) : outcome.hint);
  }
}

/** Results that point at their own cause, whichever input the call was about. */
const FIXED_INPUTS: Partial<Record<Reason, string | undefined>> = {
  "ca-certificate": "ca",
  "member-listed": "sigRl",
  "basename-reserved": "basename",
  "presignature-spent": "presignature",
  "presignature-mismatch": "presignature",
  entropy: undefined,
  memory: undefined,
};

/** Results that may mean no more than that the file is of another kind. */
const MISFITS: readonly Reason[] = [
  "file-size",
  "file-header",
  "file-unsigned",
  "list-count",
  "signature-size",
  "key-size",
  "join-size",
];

interface Context {
  /** What the bytes should have been, where the name of the input does not say. */
  readonly kind?: FileKind | undefined;
  /** The certificate that the call was given. */
  readonly ca?: Uint8Array | undefined;
}

function kindOfInput(input = ""): FileKind | undefined {
  if (input === "request") return "joinRequest";
  return Object.hasOwn(KINDS, input) ? (input as FileKind) : undefined;
}

/**
 * Throws unless a call of the core succeeded. `input` names what the call examined. With its
 * `bytes`, the error says what a misplaced file really is.
 */
export function check(result: number, input?: string, bytes?: Uint8Array, context?: Context): void {
  if (result === OK) return;
  const reason = reasonOf(result);
  const wording =
    reason === "ca-certificate"
      ? context?.ca && explainMismatch(context.ca, "ca")
      : bytes && MISFITS.includes(reason)
        ? explainMismatch(bytes, context?.kind ?? kindOfInput(input))
        : undefined;
  throw new AnonattestError(reason, {
    input: reason in FIXED_INPUTS ? FIXED_INPUTS[reason] : input,
    ...wording,
  });
}
