import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FP256BN_ONLY, SDK_MODULES } from "../modules.mjs";

describe.each(Object.keys(SDK_MODULES))("%s", (name) => {
  const binary = readFileSync(new URL(`../prebuilt/${name}.wasm`, import.meta.url));
  const module = new WebAssembly.Module(binary);

  test("the module is at most 150 kB, and imports nothing", () => {
    expect(binary.length).toBeLessThanOrEqual(150_000);
    expect(WebAssembly.Module.imports(module)).toEqual([]);
  });

  test("the stack comes first, so wiping it spares the constants", () => {
    const { exports } = new WebAssembly.Instance(module);
    const memory = new Uint8Array(exports.memory.buffer);
    expect(exports.emscripten_stack_get_current()).toBe(exports.stack_end());
    expect(memory.findIndex((byte) => byte !== 0)).toBeGreaterThanOrEqual(exports.stack_end());
    expect(memory.findLastIndex((byte) => byte !== 0)).toBeLessThan(exports.host_memory_start());
  });

  test("the SDK declares each function of the core with the module's number of arguments", () => {
    const source = ["runtime/abi.ts", "lists/format.ts", `${name.split("-")[0]}/core.ts`]
      .map((path) =>
        readFileSync(new URL(`../../packages/sdk/src/${path}`, import.meta.url), "utf8"),
      )
      .join();
    // A function has its own parameters, or those of a member of ListFunctions.
    const declaration = /(anonattest_\w+)(?:\(|: ListFunctions\["(\w+)"\])/g;
    const declared = [...source.matchAll(declaration)].map(([, symbol, member]) => {
      const [, parameters] = source.match(
        new RegExp(`^  ${member ?? symbol}(?:: )?\\(([^)]*)\\)`, "m"),
      );
      return [symbol, parameters.split(":").length - 1];
    });
    const exported = Object.entries(new WebAssembly.Instance(module).exports)
      .filter(([symbol]) => symbol.startsWith("anonattest_"))
      .map(([symbol, value]) => [symbol.replace("_bls12_381_", "_"), value.length]);
    const isInModule = ([symbol]) => name.endsWith("fp256bn") || !FP256BN_ONLY.test(symbol);
    expect(Object.fromEntries(declared.filter(isInModule))).toEqual(Object.fromEntries(exported));
  });
});

test("DAA's sizes are 0, not wrapped, once they exceed 32 bits", () => {
  const binary = readFileSync(new URL("../prebuilt/daa-fp256bn.wasm", import.meta.url));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary));
  const [ROGUE_LIST, PSEUDONYM_LIST] = [0, 3];
  for (const sizeOf of [
    exports.anonattest_daa_batch_size,
    exports.anonattest_daa_index_size,
    (count) => exports.anonattest_daa_list_size(ROGUE_LIST, count),
    (count) => exports.anonattest_daa_list_size(PSEUDONYM_LIST, count),
  ]) {
    expect(sizeOf(2 ** 20)).toBeGreaterThan(2 ** 20);
    expect([2 ** 28, 2 ** 31, 2 ** 32 - 1].map((count) => sizeOf(count))).toEqual([0, 0, 0]);
  }
});
