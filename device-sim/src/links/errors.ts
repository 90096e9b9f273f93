export type LinkErrorCode =
  "link-missing" | "link-forbidden" | "link-busy" | "link-unsupported" | "link-lost";

/** A link that cannot be opened, or that has ended. */
export class LinkError extends Error {
  override readonly name = "LinkError";
  readonly code: LinkErrorCode;
  /** What to do about it, for people. */
  readonly hint: string;

  constructor(code: LinkErrorCode, message: string, hint: string, cause?: unknown) {
    super(message, cause === undefined ? {} : { cause });
    this.code = code;
    this.hint = hint;
  }
}
