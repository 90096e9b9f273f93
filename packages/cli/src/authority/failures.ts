/** The authority's errors as exit codes. */

import { ApiError, type ProblemCode } from "@anonattest/api";
import { EXIT_CODES, Failure } from "../failure.js";
import type { Inputs } from "../files/inputs.js";
import { showText } from "../terminal/escaping.js";

type Exit = keyof typeof EXIT_CODES;

const EXITS: Partial<Record<ProblemCode, Exit>> = {
  "bad-request": "usage",
  "body-too-large": "malformed",
  "backup-damaged": "malformed",
  "endorsement-refused": "untrusted",
  "group-revoked": "revoked-group",
  "not-found": "unreadable",
  "store-missing": "unreadable",
  "store-damaged": "unreadable",
  "store-newer": "refused",
  "store-full": "unwritable",
  "restore-pending": "refused",
  "master-key": "refused",
  "rate-limited": "unavailable",
  internal: "internal",
};

function exitOf({ code, status, verdict }: ApiError): Exit {
  // Whatever a server says, an error never exits 0.
  if (verdict && verdict.status !== "valid" && Object.hasOwn(EXIT_CODES, verdict.status)) {
    return verdict.status as Exit;
  }
  if (Object.hasOwn(EXITS, code)) return EXITS[code] as Exit;
  return status >= 500 ? "unavailable" : "refused";
}

/** Names the file at fault, if `inputs` read it under the name of the API's field. */
export function restate(error: unknown, inputs: Inputs): unknown {
  if (!(error instanceof ApiError)) return error;
  const file = inputs.fileAtFault(error);
  const undecoded = inputs.failureOf(file);
  if (undecoded) return undecoded;
  const message = showText(error.message);
  // That document is about the API's fields, which a command's user does not write.
  const hint = error.hint.startsWith("/openapi.json") ? "see the command's --help" : error.hint;
  return new Failure(exitOf(error), file ? `${file}: ${message}` : message, showText(hint));
}
