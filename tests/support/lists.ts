import { createHash } from "node:crypto";
import { createRevocationList } from "@anonattest/sdk/epid";

/** `count` distinct entries of `size` bytes, always the same. As keys they are in range. */
export function fillers(count, size, curve) {
  const bytes = createHash("shake256", { outputLength: count * size }).digest();
  return Array.from({ length: count }, (_, i) => {
    bytes[i * size] &= curve === "bls12-381" ? 0x3f : 0x7f;
    return { entry: bytes.subarray(i * size, (i + 1) * size) };
  });
}

/** The same for a VerifierRL. On BLS12-381 only points of G1 will do. */
export async function pseudonymFillers(count, curve) {
  if (curve !== "bls12-381") return fillers(count, 64);
  const { BASE } = (await import("@noble/curves/bls12-381.js")).bls12_381.G1.Point;
  return Array.from({ length: count }, (_, i) => ({
    entry: BASE.multiplyUnsafe(BigInt(i + 1)).toBytes(),
  }));
}

/** A bare list of these items, in order. */
export async function listOf(options, items, version = 1) {
  const list = await createRevocationList(options);
  list.add(items);
  if (list.version < version) list.setVersion(version);
  return list.toBytes();
}
