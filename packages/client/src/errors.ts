const CODES = {
  "ca-missing": "untrusted",
  "ca-mismatch": "untrusted",
  "group-mismatch": "untrusted",
  "message-mismatch": "untrusted",
  "list-missing": "list-mismatch",
  "list-older": "list-mismatch",
  "list-conflict": "list-mismatch",
  "too-large": "malformed",
  "token-malformed": "malformed",
  "state-damaged": "malformed",
  "format-version": "malformed",
  "basename-denied": "refused",
  "token-missing": "refused",
  "not-enrolled": "refused",
  "already-enrolled": "refused",
  "other-terms": "refused",
  "other-signer": "refused",
  "no-join": "refused",
  unsupported: "refused",
  wiped: "refused",
} as const;

/** New reasons may be added. */
export type ClientErrorReason = keyof typeof CODES;

/** A refusal by an agent or a follower: of what the server sent, of its state, or of a call. */
export class ClientError extends Error {
  override readonly name = "ClientError";
  /** A status word, or "refused", as in the SDK's errors. */
  readonly code: (typeof CODES)[ClientErrorReason];
  readonly reason: ClientErrorReason;
  /** What to do about it, for people. */
  readonly hint: string;

  constructor(reason: ClientErrorReason, message: string, hint: string) {
    super(message);
    this.code = CODES[reason];
    this.reason = reason;
    this.hint = hint;
  }
}
