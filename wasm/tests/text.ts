// A module in Binaryen's text format, as nested arrays.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolchainEnv } from "../../scripts/toolchain.mjs";
import { scratchFolder, succeed } from "../../tests/support/processes.ts";

export function parse(text) {
  const stack = [[]];
  for (const [token] of text.matchAll(/;;.*|"(?:[^"\\]|\\.)*"|[()]|[^\s()]+/g)) {
    if (token === "(") stack.push([]);
    else if (token === ")") stack.at(-2).push(stack.pop());
    else if (!token.startsWith(";;")) stack.at(-1).push(token);
  }
  return stack[0][0];
}

export function disassemble(path) {
  const text = join(scratchFolder(), "module.wat");
  succeed("wasm-dis", [path, "-o", text], { env: toolchainEnv() });
  return parse(readFileSync(text, "utf8"));
}

const FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "reference-types",
  "multivalue",
];

const print = (node) => (Array.isArray(node) ? `(${node.map(print).join(" ")})` : node);

/** The module's bytes. Any node may also be given as text. */
export function assemble(module) {
  const options = { env: toolchainEnv(), cwd: scratchFolder() };
  writeFileSync(join(options.cwd, "module.wat"), print(module));
  const flags = FEATURES.map((feature) => `--enable-${feature}`);
  succeed("wasm-as", ["module.wat", ...flags, "-o", "module.wasm"], options);
  return readFileSync(join(options.cwd, "module.wasm"));
}
