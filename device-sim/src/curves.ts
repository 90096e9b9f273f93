/** An image of the firmware has one curve. */

export const CURVES = ["fp256bn", "bls12-381"] as const;

export type Curve = (typeof CURVES)[number];

/** As people write it. */
export const titleOf = (curve: Curve) => curve.toUpperCase();

/** Bytes 0 to 5 and 10 of the header that docs/bls12-381-formats.md describes. */
const HEADER = { markBytes: 6, curveOffset: 10, bls12_381: 2 };

/** Whatever lacks the header of BLS12-381 counts as of FP256BN. */
export function curveOfFile(file: Uint8Array): Curve {
  const isMarked = file.subarray(0, HEADER.markBytes).every((byte) => byte === 0xff);
  return isMarked && file[HEADER.curveOffset] === HEADER.bls12_381 ? "bls12-381" : "fp256bn";
}
