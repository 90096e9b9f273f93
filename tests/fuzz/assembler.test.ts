// The eta-T assembler and disassembler, in the module that ships. A trap is no AssemblyError.

import {
  AssemblyError,
  assemble,
  createCurve,
  createProcessor,
  disassemble,
  LIMITS,
  PROGRAMS,
} from "@anonattest/eta";
import { expect } from "vitest";
import { edited, editsWith, fc, fuzz, outcomeOf } from "./fuzzing.ts";

const curve = await createCurve({ m: 11 });
const attempt = (source) => outcomeOf(() => assemble(curve, source), AssemblyError);
const any = (...values) => fc.noBias(fc.constantFrom(...values));
const gist = (error) => error.explanation.replace(/`[^`]*`|[-\d]+/g, "_").slice(0, 40);

/** A refusal points into the source. A program fits, disassembles to itself, and can be run. */
async function checkSource(source) {
  const { value: program, error } = await attempt(source);
  const lines = source.split(/\r\n?|\n/);
  if (error) {
    for (const { line, column } of [error, ...error.calls]) {
      expect(column).toBeGreaterThan(0);
      expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
    }
    return gist(error);
  }
  const { words, callLines, labels } = program;
  expect(words.length).toBeLessThanOrEqual(LIMITS.words);
  expect([program.lines.length, callLines.length]).toEqual([words.length, words.length]);
  expect([...program.lines, ...callLines].every((line) => lines[line - 1].trim())).toBe(true);
  expect(labels.every(({ address }) => address <= words.length)).toBe(true);
  expect(assemble(curve, disassemble(curve, words).join("\n")).words.join()).toBe(words.join());
  if (words.length > 0) {
    const processor = createProcessor(curve, words, { inputs: [1n, 2n, 3n, 4n], cycleLimit: 2000 });
    expect(["halted", "faulted"]).toContain(processor.run());
    processor.dispose();
  }
  return "a program";
}

/** In the order of C's precedence. Each gives undefined where C leaves the result undefined. */
const shifting = (shift) => (a, b) => (b >= 0n && b < 64n ? shift(a, b) : undefined);
const fits = (value) =>
  value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
const LEVELS = [
  { "||": (a, b) => BigInt(a !== 0n || b !== 0n) },
  { "&&": (a, b) => BigInt(a !== 0n && b !== 0n) },
  { "|": (a, b) => a | b },
  { "^": (a, b) => a ^ b },
  { "&": (a, b) => a & b },
  { "==": (a, b) => BigInt(a === b), "!=": (a, b) => BigInt(a !== b) },
  {
    "<": (a, b) => BigInt(a < b),
    "<=": (a, b) => BigInt(a <= b),
    ">": (a, b) => BigInt(a > b),
    ">=": (a, b) => BigInt(a >= b),
  },
  { "<<": shifting((a, b) => a << b), ">>": shifting((a, b) => a >> b) },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  {
    "*": (a, b) => a * b,
    "/": (a, b) => (b === 0n ? undefined : a / b),
    "%": (a, b) => (b === 0n || fits(a / b) === undefined ? undefined : a % b),
  },
];
const UNARY = { "-": (a) => -a, "+": (a) => a, "~": (a) => ~a, "!": (a) => BigInt(a === 0n) };

/** An expression is its text, its value if it has one, and the level of its outermost operator. */
const atLevel = (least, { text, level }) => (level >= least ? text : `(${text})`);

function literal([value, [prefix, radix]]) {
  return { text: prefix + value.toString(radix), value, level: LEVELS.length };
}

function unary([symbol, a]) {
  const value = a.value === undefined ? undefined : fits(UNARY[symbol](a.value));
  return { text: symbol + atLevel(LEVELS.length, a), value, level: LEVELS.length };
}

function binary([symbol, a, b]) {
  const level = LEVELS.findIndex((operators) => symbol in operators);
  const isDecided = symbol === (a.value === 0n ? "&&" : "||");
  const right = isDecided ? 0n : b.value;
  const hasOperands = a.value !== undefined && right !== undefined;
  const value = hasOperands ? fits(LEVELS[level][symbol](a.value, right)) : undefined;
  return { text: `${atLevel(level, a)} ${symbol} ${atLevel(level + 1, b)}`, value, level };
}

function choice([condition, a, b]) {
  const value = condition.value === undefined ? undefined : (condition.value ? a : b).value;
  return { text: `${atLevel(0, condition)} ? ${a.text} : ${b.text}`, value, level: -1 };
}

const number = fc.oneof(
  { arbitrary: fc.bigInt(0n, 66n), weight: 3 },
  fc.bigInt(0n, 2n ** 63n - 1n),
  any(0n, 1n, 2n ** 31n, 2n ** 32n, 2n ** 62n, 2n ** 63n - 1n),
);
const { expression } = fc.letrec((tie) => {
  const inner = tie("expression");
  const operator = any(...LEVELS.flatMap(Object.keys));
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: "large", withCrossShrink: true },
      fc.tuple(number, any(["", 10], ["0x", 16], ["0b", 2])).map(literal),
      fc.tuple(any(...Object.keys(UNARY)), inner).map(unary),
      { arbitrary: fc.tuple(operator, inner, inner).map(binary), weight: 4 },
      fc.tuple(inner, inner, inner).map(choice),
    ),
  };
});

/** Programs from the grammar, with so few names that they meet, clash and recurse. */
const template = (strings, ...parts) =>
  fc.tuple(...parts).map((texts) => String.raw({ raw: strings }, ...texts));
const name = any("a", "b", "n");
const value = fc.oneof(
  { arbitrary: any("0", "1", "2", "3", "M", "4095", "4096", "-1"), weight: 4 },
  name,
  template`${name} ${any("+", "-", "*", "<<", ">")} ${any("1", "2", "n")}`,
);
const registers = fc.oneof(
  {
    arbitrary: any("G[0]", "G[1,3]", "F[0,2]", "V[3]", "W[]", "I[1]", "Fs", "Gs", "[Fs,Gs]"),
    weight: 4,
  },
  template`G[${value}]`,
  name,
);
const { block } = fc.letrec((tie) => ({
  block: fc.array(tie("statement"), { maxLength: 4 }).map((lines) => lines.join("\n")),
  statement: fc.oneof(
    { maxDepth: 3, withCrossShrink: true },
    template`${any("Wait", "Jmp", "For", "Jz", ".word ")}(${value})`,
    template`${any("Addition", "Squaring", "Inc", "LoadMult", "MoveBank")}(${registers}, ${registers})`,
    template`${any("StoreMult", "SquareGs")}(${registers})`,
    template`${any("c", "d", "a")}${any(":", " = n + 1", " = G[2]", " = d")}`,
    template`${any("one", "two")}(${fc.oneof(value, registers)})`,
    template`.if ${value}\n${tie("block")}\n.else\n${tie("block")}\n.endif`,
    template`.repeat ${value}\n${tie("block")}\n.endrepeat`,
  ),
}));
const program = template`a = 2\nn = 3\n.macro one(n)\n${block}\n.endmacro\n${block}\nb: Jmp(b)
.macro two(a)\n.if a > 0\n${block}\ntwo(a - 1)\n.endif\n.endmacro`;

const tokensOf = (source) => source.match(/\.?\w+|[^\n\S]+|./gsu) ?? [];
const SOURCES = Object.values(PROGRAMS).map(({ source }) => source.replace(/ *;.*/g, ""));
const token = fc.oneof(
  {
    arbitrary: any(..."()[],:;=?-~!\n\r\t .", "<<", "&&", "\ufeff", "\0", "é", "😀", "\ud800"),
    weight: 2,
  },
  any(".macro ", ".endmacro", ".if ", ".else", ".endif", ".repeat ", ".endrepeat", ".word "),
  any("0", "1", "07", "0x", "0b2", "4096", "9223372036854775807", "9223372036854775808"),
  any(...new Set(SOURCES.flatMap(tokensOf))),
);

/** What nests or piles up when it is repeated, and what closes it. */
const LAYERS = [
  ["(", ")"],
  ["-", ""],
  ["G[", "]"],
  ["1 ? ", " : 0"],
  ["0 ? 0 : ", ""],
  ["1 || 1 && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * (", ")"],
  ["1 + ", ""],
  ["1, ", ""],
  ["x", ""],
];
const BLOCKS = [
  [".if 1\n", "\n.endif"],
  [".if 0\n.else\n", "\n.endif"],
  [".repeat 1\n", "\n.endrepeat"],
  [".repeat 2\n", "\n.endrepeat"],
  ["l#: ", ""],
  ["c# = M\n", ""],
  ["Jmp(l#)\n", "\nl#:"],
  [".macro m#(p)\nm(p)\n.endmacro\n", ""],
];
const depth = fc.oneof(fc.nat(3), fc.integer({ min: 90, max: 210 }), any(4000, 30_000));
function nested([open, close], times, inner) {
  const numbered = (text) => Array.from({ length: times }, (_, i) => text.replace("#", i)).join("");
  return numbered(open) + inner + numbered(close);
}

fuzz("assembler", {
  "an expression has C's value, or is refused where C has none": {
    input: expression,
    runs: 500,
    reaches: ["a value", "refused"],
    async check({ text, value }) {
      const source = `x = ${text}\n${[0, 16, 32, 48].map((at) => `.word x >> ${at} & 0xffff\n`).join("")}`;
      const words = (await attempt(source)).value?.words;
      const found = words?.reduceRight((sum, word) => (sum << 16n) | BigInt(word), 0n);
      expect(found === undefined ? found : BigInt.asIntN(64, found)).toBe(value);
      return words ? "a value" : "refused";
    },
  },

  "a program from the grammar, alike with a BOM and any line ends": {
    input: fc.tuple(program, any("\r\n", "\r", " ; é\n")),
    runs: 200,
    reaches: ["a program"],
    async check([source, lineEnd]) {
      const saved = `\ufeff${source.replaceAll("\n", lineEnd)}`;
      const [plain, other] = [await attempt(source), await attempt(saved)];
      expect(JSON.stringify(other)).toBe(JSON.stringify(plain));
      return checkSource(source);
    },
  },

  "a damaged program": {
    input: fc.tuple(
      fc.oneof(program, any(...SOURCES)),
      editsWith(fc.array(token, { maxLength: 2 })),
    ),
    runs: 200,
    reaches: ["a program"],
    check: ([source, edits]) => checkSource(edited(tokensOf(source), edits).join("")),
  },

  "what nests or piles up is assembled or refused, in bounded time": {
    input: fc.tuple(
      any(...BLOCKS),
      depth,
      any(...LAYERS),
      depth,
      any("0", "1", "199", "p", "1 << 40"),
    ),
    runs: 25,
    mostSeconds: 5,
    reaches: ["a program"],
    check([block, blocks, layer, layers, rounds]) {
      const statement = nested(block, blocks, `.word 1 & (${nested(layer, layers, "1")})`);
      const macro = `.macro m(p)\n${statement}\n.repeat p > 0\nm(p - 1)\n.endrepeat\n.endmacro`;
      return checkSource(block[0].startsWith(".macro") ? statement : `${macro}\nm(${rounds})`);
    },
  },
});
