/** The curves. Each scheme has one .wasm for each, with the same functions. */

/** The first is the default. New curves may be added. */
export const CURVES = Object.freeze(["fp256bn", "bls12-381"] as const);

export type Curve = (typeof CURVES)[number];

/** @internal */
export const CURVE_NAMES = { fp256bn: "FP256BN", "bls12-381": "BLS12-381" } as const;

/** @internal Whether the curve has what Intel's SDK and TPMs need, and so their formats. */
export const isTpmCurve = (curve: Curve): boolean => curve === "fp256bn";

/** @internal From a pair for each name, as in ANONATTEST_PER_CURVE, to a table for each curve. */
export function perCurve<Name extends string>(
  pairs: Record<Name, readonly [fp256bn: number, bls12381: number]>,
): Record<Curve, Readonly<Record<Name, number>>> {
  const column = (index: 0 | 1) =>
    Object.fromEntries(
      Object.entries<readonly [number, number]>(pairs).map(([name, pair]) => [name, pair[index]]),
    ) as Record<Name, number>;
  return { fp256bn: column(0), "bls12-381": column(1) };
}
