/** A layout of named fields, end to end. Nothing here checks a value. */

import { toHex } from "../bytes.js";

/** The size of each field, in the order of the bytes. */
export type Sizes = Readonly<Record<string, number>>;

export const sized = (size: number, ...names: string[]): Sizes =>
  Object.fromEntries(names.map((name) => [name, size]));

export const totalOf = (sizes: Sizes): number =>
  Object.values(sizes).reduce((sum, size) => sum + size, 0);

/** A view of each field. One that would begin past the end is absent. */
export function fieldsOf(bytes: Uint8Array, sizes: Sizes): Record<string, Uint8Array> {
  const fields: Record<string, Uint8Array> = {};
  let start = 0;
  for (const [name, size] of Object.entries(sizes)) {
    if (start < bytes.length) fields[name] = bytes.subarray(start, start + size);
    start += size;
  }
  return fields;
}

export function hexFieldsOf(bytes: Uint8Array, sizes: Sizes): Record<string, string> {
  const fields = Object.entries(fieldsOf(bytes, sizes));
  return Object.fromEntries(fields.map(([name, field]) => [name, toHex(field)]));
}
