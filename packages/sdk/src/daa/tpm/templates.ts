/**
 * The keys' public areas (TPMT_PUBLIC): a head, and then the field `unique`, where a TPM takes what
 * to derive a key from and returns the key. An issuer accepts these heads and no others: see
 * core/src/curve/fp256bn/daa_hello.c.
 */

import { SCALAR_BYTES } from "../../constants/shared.js";
import { hexToBytes } from "../../inputs.js";
import { ALG, ECC, OBJECT } from "./constants.js";
import { encode, type Field, sized, u16, u32 } from "./marshal.js";

export interface Template {
  readonly head: Field;
  readonly unique: Field;
}

export const ENDORSEMENT_KINDS = ["p256", "rsa2048"] as const;
export type EndorsementKind = (typeof ENDORSEMENT_KINDS)[number];

/** The digest of PolicySecret on the endorsement hierarchy. */
const ENDORSEMENT_POLICY = "837197674484b3f81a90cc8d46a5d724fd52d76e06520b64f2a1da1b331469aa";
const AES_BITS = 128;
const RSA_BITS = 2048;
const DEFAULT_EXPONENT = 0;

function neverLeavesTheChip(): number {
  return OBJECT.fixedTPM | OBJECT.fixedParent | OBJECT.sensitiveDataOrigin;
}

/** A TPMT_ECC_SCHEME or TPMT_SIG_SCHEME. `count` names a commitment. */
export function ecdaaScheme(count: number): Field {
  return [u16(ALG.ECDAA), u16(ALG.SHA256), u16(count)];
}

export function signingHead(): Field {
  const attributes = neverLeavesTheChip() | OBJECT.userWithAuth | OBJECT.noDA | OBJECT.sign;
  const [noPolicy, noCipher, noKdf] = [sized(), u16(ALG.NULL), u16(ALG.NULL)];
  const parameters = [noCipher, ecdaaScheme(0), u16(ECC.BN_P256), noKdf];
  return [u16(ALG.ECC), u16(ALG.SHA256), u32(attributes), noPolicy, parameters];
}

export function signingTemplate(issuerId: Uint8Array, counter: number): Template {
  return { head: signingHead(), unique: [sized(issuerId), sized(u32(counter))] };
}

/** The TCG's default templates, whose keys a maker's certificates name. */
export function endorsementTemplate(kind: EndorsementKind): Template {
  const [noScheme, noKdf] = [u16(ALG.NULL), u16(ALG.NULL)];
  const common = [
    u16(ALG.SHA256),
    u32(neverLeavesTheChip() | OBJECT.adminWithPolicy | OBJECT.restricted | OBJECT.decrypt),
    sized(hexToBytes(ENDORSEMENT_POLICY, "policy", SCALAR_BYTES)),
    [u16(ALG.AES), u16(AES_BITS), u16(ALG.CFB)],
    noScheme,
  ];
  if (kind === "rsa2048") {
    const head = [u16(ALG.RSA), common, u16(RSA_BITS), u32(DEFAULT_EXPONENT)];
    return { head, unique: sized(new Uint8Array(RSA_BITS / 8)) };
  }
  const zero = sized(new Uint8Array(SCALAR_BYTES));
  return { head: [u16(ALG.ECC), common, u16(ECC.NIST_P256), noKdf], unique: [zero, zero] };
}

export function hasHead(publicArea: Uint8Array, head: Field): boolean {
  return encode(head).every((byte, i) => byte === publicArea[i]);
}
