/** The functions of wasm/src/primitives.c. */

import type { Curve } from "@anonattest/sdk/epid";
import { type Benchmark, once, Unavailable } from "../benchmark.js";

/** Gives wasm/prebuilt/primitives-CURVE.wasm. */
export type ReadModule = (curve: Curve) => Promise<BufferSource>;

const PRIMITIVES = [
  {
    symbol: "run_g1_multiplication",
    operation: "g1-multiplication",
    name: "G1 multiplication",
    detail: "One point and a secret scalar, without stored tables",
  },
  {
    symbol: "run_g2_multiplication",
    operation: "g2-multiplication",
    name: "G2 multiplication",
    detail: "A plain ladder, which signing and verifying never use",
  },
  {
    symbol: "run_gt_powers",
    operation: "gt-four-powers",
    name: "GT power, four bases",
    detail: "The product of four powers: the core computes no single one",
  },
  {
    symbol: "run_miller_loop",
    operation: "miller-loop",
    name: "Miller loop",
    detail: "For a new point of G2, whose lines it computes",
  },
  {
    symbol: "run_miller_loop_stored",
    operation: "miller-loop-stored",
    name: "Miller loop, stored lines",
    detail: "For a group's point of G2, as a verifier runs it",
  },
  {
    symbol: "run_final_exponentiation",
    operation: "final-exponentiation",
    name: "Final exponentiation",
    detail: "The second half of a pairing",
  },
  {
    symbol: "run_pairing",
    operation: "pairing",
    name: "Pairing",
    detail: "A Miller loop for a new point, and the final exponentiation",
  },
] as const;

type Exports = Record<(typeof PRIMITIVES)[number]["symbol"] | "choose_inputs", () => void> & {
  results_agree(): number;
};

async function instantiate(bytes: BufferSource): Promise<Exports> {
  try {
    return (await WebAssembly.instantiate(bytes)).instance.exports as Exports;
  } catch (cause) {
    throw new Unavailable("this runtime cannot compile WebAssembly with SIMD", { cause });
  }
}

export function primitiveBenchmarks(curve: Curve, readModule: ReadModule): Benchmark[] {
  const load = once(async () => {
    const module = await instantiate(await readModule(curve));
    module.choose_inputs();
    // Each result is checked against the others.
    for (const { symbol } of PRIMITIVES) module[symbol]();
    return module;
  });
  return PRIMITIVES.map(({ symbol, ...operation }) => ({
    section: "primitives",
    curve,
    ...operation,
    async prepare() {
      const module = await load();
      return { call: module[symbol], isRight: () => module.results_agree() === 1 };
    },
  }));
}
