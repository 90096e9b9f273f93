/** From what users type or paste to what the authority searches for. */

import { API_LIMITS, fromBase64, type ListKind } from "@anonattest/api";
import { lineOf } from "../../lib/typed.js";

const ID_DIGITS = 44;
const SUBJECT_DIGITS = 64;
/** On FP256BN: EPID's compressed and plain member keys, and DAA's. */
const KEY_FILE_BYTES = [80, 144, 336];
/** How every file on BLS12-381 begins, in hex and in base64. No entry does. */
const BLS_FILE_START = /^(f{12}|\/{8})/;

const withoutSeparators = (text: string) => text.replace(/\b0x|[\s:,"']/gi, "").toLowerCase();

/** Long hex is found however it is spelt. Anything else may be part of a reason. */
export function entrySearchOf(text: string): string | undefined {
  const hex = withoutSeparators(text);
  const search = /^[0-9a-f]{16,}$/.test(hex) ? hex : text;
  return lineOf(search.slice(0, API_LIMITS.label));
}

/** A key file may not be public yet. Long hex of another size may be an entry, except of a PrivRL. */
export function mayBeKeyFile(text: string, list: ListKind): boolean {
  const bare = withoutSeparators(text);
  if (BLS_FILE_START.test(bare)) return true;
  if (!/^[\w+/=-]{100,}$/.test(bare) || !/\d/.test(bare)) return false;
  return list === "privRl" || /[^0-9a-f]/.test(bare) || KEY_FILE_BYTES.includes(bare.length / 2);
}

/** Undefined if the text is neither an attestation's id nor a subject. */
export function logSearchOf(text: string): { id?: string; subject?: string } | undefined {
  const hex = withoutSeparators(text);
  if (hex === "") return {};
  if (/[^0-9a-f]/.test(hex)) return undefined;
  if (hex.length === ID_DIGITS) return { id: hex };
  return hex.length === SUBJECT_DIGITS ? { subject: hex } : undefined;
}

/** A JWT gives way to its `jti`, so that the token never reaches the address. */
export function withoutToken(text: string): string {
  const claims = /\beyJ[\w-]*\.([\w-]*)/.exec(text)?.[1];
  if (claims === undefined) return text;
  try {
    const { jti } = JSON.parse(new TextDecoder().decode(fromBase64(claims)));
    return typeof jti === "string" ? jti : "";
  } catch {
    return "";
  }
}
