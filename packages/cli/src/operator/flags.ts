/** Flags that several of the operator's commands take. */

import { API_LIMITS } from "@anonattest/api/basics";
import { durationOption, singleOption, textOption } from "../arguments/options.js";
import { parseHex } from "../decode-argument.js";
import { Failure } from "../failure.js";

export interface ReasonFlags {
  reason?: string;
}

export const reasonOption = () => textOption("--reason <text>", "why, for the audit log");
export const labelOption = () => textOption("--label <text>", "a note for operators");
export const expiresOption = (byDefault: string) =>
  durationOption(
    "--expires <time>",
    `such as 15m, 12h or 7d (default: ${byDefault})`,
    API_LIMITS.lifetimeSeconds,
  );

export const pseudonymOption = () =>
  singleOption("--pseudonym <hex>", "the pseudonym, as verify prints it", parseHex);

export function missing(what: string, choices: string): Failure {
  return new Failure("usage", `${what} is missing`, `give ${choices}`);
}

/** The API takes bytes where a flag may have given text. */
export function bytesOf<Other>(value: string | Other): Uint8Array | Other {
  return typeof value === "string" ? new TextEncoder().encode(value) : value;
}
