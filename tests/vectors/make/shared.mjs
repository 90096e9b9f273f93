import { badPointsFor, patched } from "../../support/bad-points.mjs";

export const curve = "bls12-381";

export const TEXTS = {
  message: Buffer.from("temperature 21.5"),
  "other-message": Buffer.from("temperature 21.6"),
  basename: Buffer.from("shop.example"),
  "other-basename": Buffer.from("bank.example"),
};

/** A copy in which the point at `offset` is the bad one of this name. */
export const withBadPoint = (file, offset, name, size = 48) =>
  patched(file, offset, badPointsFor(file.subarray(offset, offset + size))[name]);

export async function listOf(sdk, options, revocations, version) {
  const list = await sdk.createRevocationList(options);
  list.add(revocations);
  list.setVersion(version);
  return list;
}
