/** An error for people: what is wrong, and what to do about it. */
export class Problem extends Error {
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

/** What the errors of the API, the SDK, the client and a device have in common. */
export interface ErrorFacts {
  name: string;
  message: string;
  hint?: string | undefined;
  code?: string | undefined;
  reason?: string | undefined;
  /** The field or file at fault. */
  input?: string | undefined;
  explanation?: string | undefined;
}

/** The SDK's hints may end in advice for programmers. */
export const plainHint = (hint: string) => hint.replace(/; in code, .*/, "");

export function factsOf(error: unknown): ErrorFacts {
  const { name = "Error", message = String(error), ...rest } = Object(error);
  const { hint, code, reason, input, explanation } = rest;
  return { name, message, hint: hint && plainHint(hint), code, reason, input, explanation };
}

/** For `catch`: it puts an error of the SDK down to a file or a field, by the name that users know. */
export const blaming = (culprit: string) => (error: unknown) => {
  const { explanation, hint = "" } = factsOf(error);
  throw explanation ? new Problem(`${culprit}: ${explanation}`, hint) : error;
};

export const isCancellation = (error: unknown) => factsOf(error).name === "AbortError";
