import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const binary = readFileSync(new URL("../prebuilt/epid-fp256bn.wasm", import.meta.url));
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
  const source = readFileSync(
    new URL("../../packages/sdk/src/epid/core.ts", import.meta.url),
    "utf8",
  );
  const declared = [...source.matchAll(/(anonattest_\w+)\(([^)]*)\)/g)].map(
    ([, name, parameters]) => [name, parameters.split(":").length - 1],
  );
  const exported = Object.entries(new WebAssembly.Instance(module).exports)
    .filter(([name]) => name.startsWith("anonattest_"))
    .map(([name, value]) => [name, value.length]);
  expect(Object.fromEntries(declared)).toEqual(Object.fromEntries(exported));
});
