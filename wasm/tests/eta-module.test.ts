import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const binary = readFileSync(new URL("../prebuilt/eta.wasm", import.meta.url));

test("eta.wasm names no folder of the machine that built it", () => {
  const sources = binary.toString("latin1").match(/[\w./-]+\.rs/g);
  expect(sources).toContain("core/eta/src/scalar.rs");
  // Rust's own library comes compiled, with the first two prefixes.
  const portable = /(\/rustc\/[0-9a-f]{40}|\/rust\/deps|crates|core\/eta|wasm\/eta|library)\//;
  expect(sources.filter((path) => path.search(portable) !== 0)).toEqual([]);
});
