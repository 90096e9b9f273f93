import { FILE_NAMES, type Group } from "@anonattest/api";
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
