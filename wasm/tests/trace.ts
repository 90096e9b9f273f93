// Rewrites a module so that it hashes everything that its timing could depend on: each condition of
// a branch or select, each address, each length of a bulk copy, and the operands of each division.

import { assemble } from "./text.ts";

/** A function that returns its argument. The hash is FNV-1a over whole values, with a rotation. */
const noting = (name, type, widened) => `
  (func ${name} (param $value ${type}) (result ${type})
    (global.set $trace
      (i64.rotl
        (i64.mul (i64.xor (global.get $trace) ${widened}) (i64.const 0x100000001b3))
        (i64.const 23)))
    (local.get $value))`;

const RECORDER = `
  (global $trace (mut i64) (i64.const 0))
  (export "trace" (global $trace))
  ${noting("$note", "i32", "(i64.extend_i32_u (local.get $value))")}
  ${noting("$note64", "i64", "(local.get $value)")}`;

const value = (operand) => ["call", "$note", operand];
const wideValue = (operand) => ["call", "$note64", operand];
const condition = (operand) => value(["i32.ne", operand, ["i32.const", "0"]]);

/** How to record each of an instruction's operands, counted from the first or from the last. */
function recordersOf(instruction) {
  if (instruction === "if") return { 0: condition };
  if (instruction === "br_if" || instruction === "select") return { "-1": condition };
  if (instruction === "br_table" || instruction === "call_indirect") return { "-1": value };
  if (instruction === "memory.copy") return { 0: value, 1: value, 2: value };
  if (instruction === "memory.fill") return { 0: value, 2: value };
  if (/\.(load|store)/.test(instruction)) return { 0: value };
  if (/^i32\.(div|rem)/.test(instruction)) return { 0: value, 1: value };
  if (/^i64\.(div|rem)/.test(instruction)) return { 0: wideValue, 1: wideValue };
  return {};
}

function instrument(node) {
  if (!Array.isArray(node)) return node;
  const result = node.map(instrument);
  const isOperand = (i) => Array.isArray(result[i]) && !["result", "type"].includes(result[i][0]);
  const operands = [...result.keys()].filter(isOperand);
  for (const [position, record] of Object.entries(recordersOf(result[0]))) {
    const index = operands.at(Number(position));
    result[index] = record(result[index]);
  }
  return result;
}

/** The bytes of a copy of the module that exports its hash as the global `trace`. */
export const tracingCopy = (module) => assemble([...instrument(module), RECORDER]);
