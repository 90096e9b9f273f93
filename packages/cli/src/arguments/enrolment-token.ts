/** An enrolment token, from --token or --token-file, in any spelling of hex. */

import { parseHex } from "../decode-argument.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

const TOKEN_DIGITS = 64;
const MOST_FILE_BYTES = 1024 * 1024;
const HINT = "give one line of what token create printed";

export interface TokenFlags {
  token?: string;
  tokenFile?: FileArgument;
}

/** Several tokens are wrong usage. Whatever else is no token ends the command with `code`. */
export function parseToken(text: string, source: string, code: Failure["code"] = "usage"): string {
  const token = parseHex(text, source, code);
  const count = token.length / TOKEN_DIGITS;
  if (count === 1) return token;
  if (count > 1 && Number.isInteger(count)) {
    throw new Failure("usage", `${source} holds ${count} tokens`, HINT);
  }
  const cause = `${source} has ${token.length} hex digits, but a token has ${TOKEN_DIGITS}`;
  throw new Failure(code, cause, HINT);
}

/** `token` has been through `parseToken` already. */
export function readToken(
  { token, tokenFile }: TokenFlags,
  inputs: Inputs,
  code?: Failure["code"],
) {
  if (!tokenFile) return token;
  return parseToken(inputs.readLine("token", tokenFile, MOST_FILE_BYTES), `${tokenFile}`, code);
}
