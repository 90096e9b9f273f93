// A module in Binaryen's text format, as nested arrays.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toolchainEnv } from "../../scripts/toolchain.mjs";
import { scratchFolder, succeed } from "../../tests/support/processes.ts";

export function disassemble(path) {
  const text = join(scratchFolder(), "module.wat");
  succeed("wasm-dis", [path, "-o", text], { env: toolchainEnv() });
  const stack = [[]];
  for (const [token] of readFileSync(text, "utf8").matchAll(
    /;;.*|"(?:[^"\\]|\\.)*"|[()]|[^\s()]+/g,
  )) {
    if (token === "(") stack.push([]);
    else if (token === ")") stack.at(-2).push(stack.pop());
    else if (!token.startsWith(";;")) stack.at(-1).push(token);
  }
  return stack[0][0];
}
