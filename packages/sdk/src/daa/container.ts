/**
 * The header of our own files. The core reads and writes the kinds that a CA signs, in
 * core/src/daa/container.c. Its first bytes are neither a point nor a scalar, so no bare file
 * begins with them.
 */

import { CONTAINER_OVERHEAD, GROUP_ID_BYTES, ISSUED_BYTES, SCALAR_BYTES } from "./constants.js";

const MAGIC = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x44, 0x41];
const VERSION = 1;
const CURVE_FP256BN = 1;
const KIND_OFFSET = MAGIC.length + 1;

export const HEADER_BYTES = 12;
export const CONTAINER_KINDS = {
  group: 1,
  privRl: 2,
  verifierRl: 3,
  key: 4,
  hostState: 5,
} as const;
export type ContainerKind = keyof typeof CONTAINER_KINDS;

export function headerOf(kind: ContainerKind): number[] {
  return [...MAGIC, VERSION, CONTAINER_KINDS[kind], CURVE_FP256BN, 0];
}

export function isContainer(file: Uint8Array): boolean {
  return MAGIC.every((byte, index) => file[index] === byte);
}

/** What the header says that the file is, whatever its version. */
export function containerKindOf(file: Uint8Array): ContainerKind | undefined {
  if (!isContainer(file)) return undefined;
  const kinds = Object.keys(CONTAINER_KINDS) as ContainerKind[];
  return kinds.find((kind) => CONTAINER_KINDS[kind] === file[KIND_OFFSET]);
}

/** A view of a group file without its container, if it has one. */
export function bareGroupOf(file: Uint8Array): Uint8Array {
  return isContainer(file) ? file.subarray(HEADER_BYTES, HEADER_BYTES - CONTAINER_OVERHEAD) : file;
}

/** The two kinds that a member stores. Each is a header, the group's id, and this. */
export const STORED_FIELDS = {
  key: { secret: SCALAR_BYTES, credential: ISSUED_BYTES },
  hostState: { credential: ISSUED_BYTES },
} as const;
export type StoredKind = keyof typeof STORED_FIELDS;

export function storedSizeOf(kind: StoredKind): number {
  const sizes = Object.values<number>(STORED_FIELDS[kind]);
  return sizes.reduce((sum, size) => sum + size, HEADER_BYTES + GROUP_ID_BYTES);
}
