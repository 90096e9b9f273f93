// The real operations, without timing them: that their checks can fail, and what they may lack.

import { readFileSync } from "node:fs";
import { CURVES } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { LazyTables } from "../../sdk/src/tables.ts";
import { runInTurn } from "../src/runner.ts";
import { daaBenchmarks } from "../src/suites/daa.ts";
import { epidBenchmarks, USES_TO_BUILD_TABLES } from "../src/suites/epid.ts";
import { platformBenchmarks } from "../src/suites/platform.ts";
import { primitiveBenchmarks } from "../src/suites/primitives.ts";

const readModule = (curve) =>
  readFileSync(new URL(`../../../wasm/prebuilt/primitives-${curve}.wasm`, import.meta.url));

/** Each batch is one call. */
function runOnce(benchmarks) {
  let time = 0;
  const method = { warmUpMs: 0, batchMs: 0, batchSteps: 0, batches: 1, runMs: Infinity };
  return runInTurn(benchmarks, { method, now: () => time++, stepMs: 1 });
}

function spoil(value) {
  if (typeof value === "boolean") return false;
  if (value.status) return { status: "invalid" };
  const bytes = new Uint8Array(value);
  bytes[bytes.length - 1] ^= 1;
  return bytes.buffer;
}

test.each([
  ["EPID", () => epidBenchmarks("fp256bn")],
  ["DAA", () => daaBenchmarks("fp256bn")],
  ["WebCrypto", () => platformBenchmarks(crypto.subtle)],
])("each check of %s takes the right result, and no other", async (_, list) => {
  for (const { prepare, name } of list()) {
    const { call, isRight } = await prepare();
    const value = await call();
    expect(await isRight(value), name).toBe(true);
    const verdict = Promise.resolve(spoil(value)).then(isRight);
    expect(await verdict.catch(() => false), name).toBe(false);
  }
});

test.each(CURVES)("on %s, the primitives' results agree only if every one has run", (curve) => {
  const module = new WebAssembly.Module(readModule(curve));
  const symbols = WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .filter((name) => name.startsWith("run_"));
  expect(symbols).toHaveLength(primitiveBenchmarks(curve, readModule).length);
  for (const last of symbols) {
    const { exports } = new WebAssembly.Instance(module);
    exports.choose_inputs();
    for (const symbol of symbols) if (symbol !== last) exports[symbol]();
    expect(exports.results_agree(), last).toBe(0);
    exports[last]();
    expect(exports.results_agree(), last).toBe(1);
  }
});

test("the SDK has built its tables before the timing begins", () => {
  const tables = new LazyTables(() => ({}));
  const uses = Array.from({ length: USES_TO_BUILD_TABLES.verifier }, () => tables.use());
  expect(uses.at(-1)).toBeDefined();
  const member = readFileSync(new URL("../../sdk/src/epid/member.ts", import.meta.url), "utf8");
  expect(member).toContain(`SIGNATURES_BEFORE_TABLES = ${USES_TO_BUILD_TABLES.member - 1};`);
});

test("an algorithm that the platform refuses is skipped alone", async () => {
  const refuse = () => Promise.reject(new DOMException("not in this mode", "NotSupportedError"));
  const subtle = {
    generateKey: refuse,
    digest: (name, data) => (name === "SHA-1" ? refuse() : crypto.subtle.digest(name, data)),
  };
  const results = await runOnce(platformBenchmarks(subtle));
  const withStatus = (wanted) => results.filter(({ status }) => status === wanted);
  expect(withStatus("measured").map(({ operation }) => operation)).toEqual([
    "sha-256",
    "empty-call",
  ]);
  expect(withStatus("failed")).toEqual([]);
  expect(results[0].reason).toBe("this platform refuses it: not in this mode");
});
