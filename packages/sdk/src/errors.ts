import { type ErrorCode, OK, outcomeOf, type Reason, reasonOf } from "./results.js";

interface Details {
  readonly input?: string | undefined;
  readonly explanation?: string;
  readonly cause?: unknown;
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

  constructor(reason: Reason, { input, explanation, cause }: Details = {}) {
    const outcome = outcomeOf(reason);
    const sentence = explanation ?? outcome.explanation;
    super(input ? `${input}: ${sentence}` : sentence, cause === undefined ? {} : { cause });
    this.code = outcome.status as ErrorCode;
    this.reason = reason;
    this.input = input;
    this.explanation = sentence;
    this.hint = outcome.hint;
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

/** Throws unless a call of the core succeeded. `input` names what the call examined. */
export function check(result: number, input?: string): void {
  if (result === OK) return;
  const reason = reasonOf(result);
  throw new AnonattestError(reason, {
    input: reason in FIXED_INPUTS ? FIXED_INPUTS[reason] : input,
  });
}
