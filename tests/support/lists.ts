import { createHash } from "node:crypto";
import { createRevocationList } from "@anonattest/sdk/epid";

/** `count` distinct entries of `size` bytes, always the same. As keys they are in range. */
export function fillers(count, size) {
  const bytes = createHash("shake256", { outputLength: count * size }).digest();
  return Array.from({ length: count }, (_, i) => {
    bytes[i * size] &= 0x7f;
    return { entry: bytes.subarray(i * size, (i + 1) * size) };
  });
}

/** A bare list of these items, in order. */
export async function listOf(options, items, version = 1) {
  const list = await createRevocationList(options);
  list.add(items);
  if (list.version < version) list.setVersion(version);
  return list.toBytes();
}
