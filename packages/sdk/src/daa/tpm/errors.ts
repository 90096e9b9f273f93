import { AnonattestError } from "../../errors.js";
import type { CommandName } from "./constants.js";
import { explainResponseCode } from "./response-codes.js";

/** A TPM's refusal of a command. Its reason is "tpm-refused". */
export class TpmRefusal extends AnonattestError {
  /** The TPM_RC, as it came. */
  readonly responseCode: number;

  /** @internal */
  constructor(command: CommandName, responseCode: number) {
    super("tpm-refused", explainResponseCode(command, responseCode));
    this.responseCode = responseCode;
  }
}

/** @internal */
export function isRefusal(error: unknown, responseCode: number): boolean {
  return error instanceof TpmRefusal && error.responseCode === responseCode;
}

/** @internal `fault` completes a sentence about the reply. */
export function replyError(fault: string): AnonattestError {
  return new AnonattestError("tpm-reply", { explanation: `the TPM's reply ${fault}` });
}

/** @internal */
export function unavailableError(explanation: string, hint: string, cause?: unknown) {
  return new AnonattestError("tpm-unavailable", { explanation, hint, cause });
}
