import {
  assemble,
  createCurve,
  createProcessor,
  createSerialMultiplier,
  createSkKem,
  gateCounts,
  PROGRAMS,
  pairOnProcessor,
} from "@anonattest/eta";
import { describe, expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { bytesOf, integer, pointOf, VECTORS } from "./vectors.ts";

const elementsOf = (list) => list.map(integer);
const paper = await createCurve();

describe.each(VECTORS)("m = $m, b = $b", async (vectors) => {
  const curve = await createCurve({ m: vectors.m, b: vectors.b });

  describe.each([
    ["barreto-beuchat", "pairing"],
    ["ronan", "ronan"],
  ])("%s", (name, result) => {
    test("it gives the known pairings", () => {
      for (const { p, q, pairing } of vectors.pairings) {
        const run = pairOnProcessor(curve, name, pointOf(curve, p), pointOf(curve, q));
        expect(run.pairing.coefficients).toEqual(elementsOf(pairing));
        expect(run.cycles > 0).toBe(Boolean(p && q));
      }
    });

    test("its published source leaves the known value in G, with the same counts", () => {
      const { p, q, [result]: expected } = vectors.pairings.findLast(({ p, q }) => p && q);
      const { words } = assemble(curve, PROGRAMS[name].source);
      const processor = createProcessor(curve, words, { inputs: elementsOf([...p, ...q]) });
      expect(processor.run()).toBe("halted");
      const { banks, cycles, multiplications, multiplierCycles } = processor.state();
      expect(banks.G).toEqual(elementsOf(expected));
      const counts = { cycles, multiplications, multiplierCycles, words: words.length };
      expect(pairOnProcessor(curve, name, pointOf(curve, p), pointOf(curve, q))).toMatchObject(
        counts,
      );
    });
  });

  test("the serial multiplier has each known product after nine cycles, and not before", () => {
    const multiplier = createSerialMultiplier(curve, Math.min(4, gateCounts(curve, 0).maxLevels));
    let product = 0n;
    for (const { a, b, mul } of vectors.field) {
      multiplier.load(...elementsOf([a, b]));
      for (let cycle = 0; cycle < 8; cycle++) multiplier.clock();
      expect(multiplier.state()).toEqual({ product, busyFor: 1 });
      multiplier.clock();
      [product] = elementsOf([mul]);
      expect(multiplier.state()).toEqual({ product, busyFor: 0 });
    }
    multiplier.dispose();
    expect(thrownBy(() => multiplier.clock()).code).toBe("disposed");
  });
});

describe.each(Object.keys(PROGRAMS))("SK-KEM on %s", (name) => {
  test.each(VECTORS.filter(({ sk_kem }) => sk_kem))(
    "gives the known keys at m = $m",
    async (vectors) => {
      const curve = await createCurve({ m: vectors.m, b: vectors.b });
      let pairings = 0;
      const pair = (p, q) => {
        pairings++;
        return pairOnProcessor(curve, name, p, q).pairing;
      };
      const kem = createSkKem(curve, { pair });
      const publicKey = bytesOf(vectors.sk_kem.public);
      for (const { identity, private_key, u, v, key } of vectors.sk_kem.cases) {
        const secret = bytesOf(private_key);
        const ciphertext = { u: bytesOf(u), v: bytesOf(v) };
        expect(kem.checkKey(publicKey, identity, secret)).toBe(true);
        expect(kem.decapsulate(publicKey, identity, secret, ciphertext)).toEqual(bytesOf(key));
      }
      expect(pairings).toBe(1 + 2 * vectors.sk_kem.cases.length);
    },
  );
});

test.each([
  ["barreto-beuchat", 46_000, { cycles: 51_500, words: 331 }],
  ["ronan", 47_500, { cycles: 57_600, words: 643 }],
])("%s takes at most %i cycles, and no more words than the paper's", (name, most, figures) => {
  const { cycles, words } = pairOnProcessor(paper, name, paper.generator, paper.generator);
  expect(PROGRAMS[name].paper).toEqual(figures);
  expect(cycles).toBeLessThanOrEqual(most);
  expect(words).toBeLessThanOrEqual(figures.words);
});

test("the gate counts are the rows of the paper's table", () => {
  const [m, none] = [1223, { xors: 0, ands: 0, ors: 0, multiplexers: 0, registers: 0 }];
  const { total, maxLevels, ...rows } = gateCounts(paper, 4, { formula: "printed" });
  expect(rows).toEqual({
    addition: { ...none, xors: 6 * m },
    multiplication: {
      ...none,
      xors: expect.any(Number),
      ands: Math.ceil((3 * m * m) / 8),
      registers: 13 * m,
    },
    squaring: { ...none, xors: 2 * m },
    squareRoot: { ...none, xors: (m - 1) / 2 },
    datapath: { ...none, ors: 4 * m, multiplexers: 27 * m, registers: 26 * m },
  });
  for (const kind of Object.keys(none)) {
    expect(total[kind]).toBe(Object.values(rows).reduce((sum, row) => sum + row[kind], 0));
  }
  expect(maxLevels).toBe(8);
  expect(gateCounts(paper, 4).multiplication.ands).toBe(Math.ceil(3 ** 4 * (m / 64) ** 2));
  const schoolbook = { ...none, ands: 306 ** 2, xors: 305 ** 2 };
  expect(createSerialMultiplier(paper, 0).coreGates).toEqual(schoolbook);
});

test("wrong arguments are refused", async () => {
  const [point, other] = [paper.generator, (await createCurve({ m: 11 })).generator];
  for (const [action, code] of [
    [() => pairOnProcessor(paper, "constructor", point, point), "no-program"],
    [() => pairOnProcessor(paper, "ronan", point, other), "other-curve"],
    [() => gateCounts(paper, 9), "out-of-range"],
    [() => gateCounts(paper, 2 ** 32), "out-of-range"],
    [() => createSerialMultiplier(paper, -1), "out-of-range"],
    [() => createSerialMultiplier(paper, 0).load(1n, -1n), "element-range"],
  ]) {
    expect(thrownBy(action).code, String(action)).toBe(code);
  }
  expect(() => gateCounts(paper, 4, { formula: "paper" })).toThrow(TypeError);
});
