import { CURVES, createCurve, createSkKem } from "@anonattest/eta";
import { describe, expect, test } from "vitest";
import { fc } from "../../../tests/support/properties.ts";

const MULTIPLIERS = ["tuned", "comb", "constant-time"];

/** Uniform bits: fast-check's own integers lean towards the ends of their range. */
const elementsOf = ({ m }) =>
  fc
    .uint8Array({ minLength: Math.ceil(m / 8), maxLength: Math.ceil(m / 8) })
    .map((bytes) => BigInt.asUintN(m, BigInt(`0x${Buffer.from(bytes).toString("hex")}`)));

/** Shift and add, with nothing of the library's. */
function plainProduct({ m, a }, x, y) {
  const trinomial = (1n << BigInt(m)) | (1n << BigInt(a)) | 1n;
  return [...y.toString(2)].reduce((sum, bit) => {
    const next = (sum << 1n) ^ (bit === "1" ? x : 0n);
    return next >> BigInt(m) ? next ^ trinomial : next;
  }, 0n);
}

describe("every multiplier at m = 1223 agrees with shifting and adding", async () => {
  const curves = await Promise.all(MULTIPLIERS.map((multiplier) => createCurve({ multiplier })));
  const [curve] = curves;
  const ones = (1n << 1223n) - 1n;

  function expectAgreement(x, y) {
    const [product, square] = [plainProduct(curve, x, y), plainProduct(curve, x, x)];
    for (const { field } of curves) {
      const results = [field.multiply(x, y), field.multiply(y, x), field.square(x)];
      expect([...results, field.sqrt(square)]).toEqual([product, product, square, x]);
    }
  }

  test("on each single bit, times all ones", () => {
    for (let bit = 0n; bit < 1223n; bit++) expectAgreement(1n << bit, ones);
  });

  test("on runs of ones that end at the edges of words, vectors and the trinomial", () => {
    const edges = [0n, 1n, 63n, 64n, 65n, 127n, 128n, 255n, 612n, 968n, 1216n, 1222n];
    const runs = edges.flatMap((edge) => [(1n << edge) - 1n, (ones >> edge) << edge]);
    for (const [i, x] of runs.entries()) for (const y of runs.slice(i)) expectAgreement(x, y);
  });

  test("on random elements", () => {
    fc.assert(fc.property(elementsOf(curve), elementsOf(curve), expectAgreement), { numRuns: 200 });
  });
});

describe.each(CURVES)("m = $m, b = $b", async (parameters) => {
  const curve = await createCurve(parameters);
  const element = elementsOf(curve);
  const scalar = fc.bigInt(-2n * curve.r, 2n * curve.r);
  const point = fc.string().map((text) => curve.hashToPoint(text));
  const check = (property) => fc.assert(property, { numRuns: curve.m > 1000 ? 3 : 10 });

  test("the field's laws", () => {
    const { add, multiply, square, sqrt, invert, toHex, fromHex } = curve.field;
    const laws = (x, y, z) => {
      expect(multiply(x, y)).toBe(plainProduct(curve, x, y));
      expect(multiply(multiply(x, y), z)).toBe(multiply(x, multiply(y, z)));
      expect(multiply(x, add(y, z))).toBe(add(multiply(x, y), multiply(x, z)));
      expect([square(x), square(sqrt(x)), fromHex(toHex(x))]).toEqual([multiply(x, x), x, x]);
      expect(multiply(x, invert(x))).toBe(x === 0n ? 0n : 1n);
    };
    fc.assert(fc.property(element, element, element, laws), { numRuns: 25 });
  });

  test("the laws of G1", () =>
    check(
      fc.property(point, point, scalar, scalar, (p, q, j, k) => {
        expect(p.multiply(j).add(p.multiply(k))).toEqual(p.multiply(j + k));
        expect(p.add(q).add(q.negate())).toEqual(p);
        expect([p.add(p.negate()), p.add(curve.infinity)]).toEqual([curve.infinity, p]);
        expect(p.add(p).equals(p.multiply(2n))).toBe(true);
        expect(p.equals(p.negate())).toBe(false);
        expect(curve.pointFromBytes(p.toBytes())).toEqual(p);
      }),
    ));

  test("the pairing is bilinear, symmetric and non-degenerate", () =>
    check(
      fc.property(point, point, scalar, scalar, (p, q, j, k) => {
        const e = curve.pair(p, q);
        expect(curve.pair(p.multiply(j), q.multiply(k))).toEqual(e.power(j * k));
        expect(curve.pair(p.add(q), q)).toEqual(e.multiply(curve.pair(q, q)));
        expect([curve.pair(q, p), curve.gtFromBytes(e.toBytes())]).toEqual([e, e]);
        expect([e.equals(curve.one), e.multiply(e.invert()).equals(curve.one)]).toEqual([
          false,
          true,
        ]);
      }),
    ));

  test("SK-KEM shares a key with any identity", () => {
    const kem = createSkKem(curve);
    const { masterKey, publicKey } = kem.setup();
    check(
      fc.property(fc.string({ unit: "grapheme" }), (identity) => {
        const extracted = keyOrNothing(() => kem.extract(masterKey, identity));
        fc.pre(extracted !== undefined);
        const { sharedKey, ciphertext } = kem.encapsulate(publicKey, identity);
        expect(kem.decapsulate(publicKey, identity, extracted, ciphertext)).toEqual(sharedKey);
      }),
    );
  });
});

/** One identity in r has no key, which on the smallest curves is not rare. */
function keyOrNothing(extract) {
  try {
    return extract();
  } catch (error) {
    if (error.code === "no-key") return undefined;
    throw error;
  }
}
