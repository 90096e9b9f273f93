/** Hex as people paste it. */

import { EtaError } from "./errors.js";
import { wrongType } from "./inputs.js";

const MAX_LENGTH = 8192;

/** Spaces, line breaks with or without a backslash, invisible marks, and what groups digits. */
const SEPARATORS = /\\\r?\n|[\s\p{Cf}_:]/gu;
const QUOTED = /^["'`‘’“”](.*)["'`‘’“”]$/;

const refusal = (message: string) =>
  new EtaError("hex", message, "give one big-endian number, in the digits 0-9 and a-f");

function nameOf(character: string): string {
  if (/[!-~]/.test(character)) return `"${character}"`;
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** @internal */
export function parseHex(text: unknown): bigint {
  if (typeof text !== "string") throw wrongType("the hex", "a string", text);
  if (text.length > MAX_LENGTH) throw refusal(`the hex is longer than ${MAX_LENGTH} characters`);
  const compact = text.normalize("NFKC").replace(SEPARATORS, "");
  const digits = compact.replace(QUOTED, "$1").replace(/^0x/i, "");
  if (digits === "") throw refusal("the hex has no digits");
  if (/0x/i.test(digits)) throw refusal('the hex has a "0x" inside, so it may be several numbers');
  const [stray] = /[^0-9a-f]/iu.exec(digits) ?? [];
  if (stray) throw refusal(`${nameOf(stray)} is not a hex digit`);
  return BigInt(`0x${digits}`);
}
