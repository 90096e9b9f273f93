// A bound on the stack of every path, from each function's frame and the graph of calls.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PREBUILT } from "../build.mjs";
import { MODULES, SDK_MODULES } from "../modules.mjs";
import { disassemble } from "./text.ts";

const STACK_POINTER = "$global$0";

function nodesIn(tree, found = []) {
  if (!Array.isArray(tree)) return found;
  found.push(tree);
  for (const branch of tree) nodesIn(branch, found);
  return found;
}

const isStackPointer = ([instruction, ...operands]) =>
  instruction === "local.tee"
    ? isStackPointer(operands[1])
    : instruction === "global.get" && operands[0] === STACK_POINTER;

/** A function reads the stack pointer once, and takes a constant from it. */
function frameOf(nodes) {
  const reads = nodes.filter((node) => node[0] === "global.get" && isStackPointer(node));
  const moves = nodes.filter(
    ([name, left]) => /^i32\.(sub|add)$/.test(name) && isStackPointer(left),
  );
  expect(moves.map(([, , right]) => right[0])).toEqual(reads.map(() => "i32.const"));
  return moves.reduce((sum, [, , right]) => sum + Math.abs(Number(right[1])), 0);
}

/** The bytes of stack that each exported function of the core may take. Recursion would not end. */
function depthsOf(tree, symbols) {
  const fields = (kind) => tree.filter((field) => field[0] === kind);
  const bodies = new Map(fields("func").map((body) => [body[1], body]));
  const inTable = fields("elem").flatMap((field) => field.filter((name) => bodies.has(name)));
  const depths = new Map();
  function depthOf(name) {
    if (!depths.has(name)) {
      const nodes = nodesIn(bodies.get(name));
      const callees = nodes.flatMap(([instruction, target]) => {
        if (/call_indirect$/.test(instruction)) return inTable;
        return /^(return_)?call$/.test(instruction) ? [target] : [];
      });
      depths.set(name, frameOf(nodes) + Math.max(0, ...callees.map(depthOf)));
    }
    return depths.get(name);
  }
  return fields("export")
    .filter(([, symbol]) => symbols.includes(JSON.parse(symbol)))
    .map(([, symbol, [, name]]) => [JSON.parse(symbol), depthOf(name)]);
}

/** The stack that making a group really takes, by the lowest byte that it changes. */
function measure(exports, createGroup) {
  const UNTOUCHED = 0xa5;
  const memory = new Uint8Array(exports.memory.buffer).fill(UNTOUCHED, 0, exports.stack_end());
  const [file, key, gid, entropy] = [0, 1, 2, 3].map((i) => exports.host_memory_start() + 512 * i);
  memory[entropy] = 1;
  const inputs = createGroup.length === 4 ? [gid, entropy] : [entropy];
  expect(createGroup(file, key, ...inputs)).toBe(0);
  return exports.stack_end() - memory.findIndex((byte) => byte !== UNTOUCHED);
}

test.each(Object.keys(MODULES))("no path in %s.wasm overruns its stack", (name) => {
  const path = join(PREBUILT, `${name}.wasm`);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)));
  const size = exports.stack_end();
  const depths = depthsOf(disassemble(path), MODULES[name].symbols);
  expect(depths).toHaveLength(MODULES[name].symbols.length);
  expect(depths.filter(([, depth]) => depth > size)).toEqual([]);

  // A real call confirms the bounds, in each module that can create a group.
  if (!(name in SDK_MODULES)) return;
  const [symbol, bound] = depths.find(([symbol]) => symbol.endsWith("_group_create"));
  const measured = measure(exports, exports[symbol]);
  expect(measured).toBeLessThanOrEqual(bound);
  expect(measured).toBeGreaterThan(0.9 * bound);
});
