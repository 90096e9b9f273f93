/** A value that is refused. An argument of the wrong type is a `TypeError` instead. */
export class EtaError extends Error {
  override readonly name: string = "EtaError";
  /** A stable word for programs, such as "not-on-curve". */
  readonly code: string;
  /** What to do about it, for people. */
  readonly hint: string;

  constructor(code: string, message: string, hint: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}
