import { FILE_NAMES, type Group, type SchemeName } from "@anonattest/api";
import { LISTS } from "./vocabulary.js";

export type GroupField = keyof typeof FILE_NAMES;
export type PerFile<Value> = { [Field in GroupField]?: Value | undefined };

export const GROUP_FIELDS = Object.keys(FILE_NAMES) as GroupField[];

export function labelOf(field: GroupField): string {
  if (field === "publicKey") return "Group key";
  return field === "ca" ? "CA certificate" : LISTS[field].name;
}

/** The files that its export has. */
export function fieldsOf({ lists, caFingerprint }: Group): GroupField[] {
  const present = { ...lists, ca: caFingerprint, publicKey: true };
  return GROUP_FIELDS.filter((field) => present[field]);
}

/** A bare DAA PrivRL is keys end to end, so nothing tells it from a member's or an issuer's key. */
const DAA_SECRET_SIZES = [32, 64];

export const mayBeSecretKey = (scheme: SchemeName, privRl: Uint8Array | undefined) =>
  scheme === "daa" && DAA_SECRET_SIZES.includes(privRl?.length ?? 0);
