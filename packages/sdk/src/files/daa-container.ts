/**
 * The files that have our header on both curves. The core reads and writes the kinds that a CA
 * signs, in core/src/daa/container.c.
 */

import { CONTAINER_OVERHEAD, GROUP_ID_BYTES, SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { totalOf } from "./fields.js";
import { kindInHeader, OWN_HEADER_BYTES } from "./header.js";

const CONTENTS = {
  signedGroup: "group",
  signedPrivRl: "privRl",
  signedVerifierRl: "verifierRl",
  key: "key",
  hostState: "hostState",
} as const;
export type ContainerKind = (typeof CONTENTS)[keyof typeof CONTENTS];

/** What the header says that the file holds, whatever its version. */
export function containerKindOf(file: Uint8Array): ContainerKind | undefined {
  return (CONTENTS as Partial<Record<string, ContainerKind>>)[kindInHeader("daa", file) ?? ""];
}

/** A view of a group file without its container, if it has one. */
export function bareGroupOf(file: Uint8Array): Uint8Array {
  if (containerKindOf(file) !== "group") return file;
  return file.subarray(OWN_HEADER_BYTES, OWN_HEADER_BYTES - CONTAINER_OVERHEAD);
}

/** The two kinds that a member stores. Each is a header, and then these fields. */
export function storedFieldsOn(curve: Curve) {
  const [groupId, credential] = [GROUP_ID_BYTES, SIZES[curve].ISSUED_BYTES];
  return { key: { groupId, secret: SCALAR_BYTES, credential }, hostState: { groupId, credential } };
}
export type StoredFields = ReturnType<typeof storedFieldsOn>;
export type StoredKind = keyof StoredFields;

export function storedSizeOf(kind: StoredKind, curve: Curve): number {
  return OWN_HEADER_BYTES + totalOf(storedFieldsOn(curve)[kind]);
}
