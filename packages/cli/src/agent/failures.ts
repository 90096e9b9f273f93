/** The refusals of an agent or a follower, in the command line's words. */

import { ClientError, type ClientErrorReason } from "@anonattest/client";
import { restate as restateApiError } from "../authority/failures.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { showText } from "../terminal/escaping.js";

const HINTS: Partial<Record<ClientErrorReason, string>> = {
  "basename-denied": "if you accept that, give it as --allow-basename",
  "token-missing": "give one as --token-file: anonattest token create makes them",
  "other-signer": "give the --tpm, --flash, --port or --socket that enrolled, or none of them",
  "no-join": "the steps are --out, then for a hello --challenge with --out, then --credential",
};

const ABOUT_STATE: readonly ClientErrorReason[] = [
  "state-damaged",
  "format-version",
  "already-enrolled",
  "other-terms",
  "other-signer",
];

export function restate(error: unknown, state: FileArgument, inputs: Inputs): unknown {
  if (!(error instanceof ClientError)) return restateApiError(error, inputs);
  const { code, reason, message, hint } = error;
  const subject = ABOUT_STATE.includes(reason) ? `${state}: ` : "";
  return new Failure(code, subject + showText(message), HINTS[reason] ?? hint);
}
