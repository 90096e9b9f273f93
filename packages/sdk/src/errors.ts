import { type ErrorCode, outcomeOf, type Reason } from "./results.js";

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

const BRAND = Symbol.for("anonattest.error");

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
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Each entry point bundles its own copy of this class, and each knows the others' errors. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass keeps the ordinary test
    return this === AnonattestError ? BRAND in Object(value) : super[Symbol.hasInstance](value);
  }
}
