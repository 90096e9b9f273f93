import {
  AssemblyError,
  assemble,
  createCurve,
  disassemble,
  EtaError,
  LIMITS,
} from "@anonattest/eta";
import { expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { readPage } from "../../../tests/support/markdown.ts";
import { fc } from "../../../tests/support/properties.ts";

const curve = await createCurve();
const wordsOf = (source) => assemble(curve, source).words;
const refusalOf = (source) => thrownBy(() => assemble(curve, source));
const nested = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);

test("a program has its words, lines and labels, however its source is saved", () => {
  const source = ".macro add(to)\nAddition(to, F[0,2])\n.endmacro\nadd(G[0]) ; é\na: b: For(M)\n";
  for (const saved of [source, `\ufeff${source.replaceAll("\n", " \r\n")}`, `${source};\ud800`]) {
    expect(assemble(curve, saved)).toEqual({
      words: [0x1445, 0xa000 + 1223],
      lines: [2, 5],
      callLines: [4, 5],
      labels: [
        { name: "a", address: 1 },
        { name: "b", address: 1 },
      ],
    });
  }
  expect(assemble(curve, "")).toEqual({ words: [], lines: [], callLines: [], labels: [] });
});

test("every word round trips", () => {
  for (let first = 0; first < 2 ** 16; first += LIMITS.words) {
    const words = Uint16Array.from({ length: LIMITS.words }, (_, index) => first + index);
    expect(wordsOf(disassemble(curve, words).join("\n")).join()).toBe(words.join());
  }
});

test("any program round trips", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(0xffff), { size: "medium" }), (words) => {
      expect(wordsOf(disassemble(curve, words).join("\r\n"))).toEqual(words);
    }),
  );
});

test("an error has its place, the calls that led there, and a hint", () => {
  const error = refusalOf(".macro loop(n)\n\tFor(n)\n.endmacro\n  loop(0)");
  expect(error).toBeInstanceOf(AssemblyError);
  expect(error).toBeInstanceOf(EtaError);
  expect(error).toMatchObject({
    code: "assembly",
    message: "line 2, column 6: For cannot take 0; in `loop`, called at line 4",
    line: 2,
    column: 6,
    explanation: "For cannot take 0",
    hint: "use 1 to 4095",
    calls: [{ name: "loop", line: 4, column: 3 }],
  });
});

test("a source at each of LIMITS is assembled, and one past it refused", () => {
  const deepest = `.word ${nested(LIMITS.nesting, "(", "1", ")+0")}\n`;
  for (const [limit, sourceOf, cause] of [
    [LIMITS.sourceBytes, (n) => ";".repeat(n), "bytes"],
    [LIMITS.words, (n) => "Wait(0)\n".repeat(n), "words"],
    [LIMITS.nesting, (n) => `.word ${nested(n, "(", "1", ")")}`, "deep"],
    [LIMITS.nesting, (n) => nested(n, ".repeat 1\n", deepest, ".endrepeat\n"), "deep"],
    [
      LIMITS.nesting,
      (n) =>
        `.macro a(n)\n${deepest.replace(".word", "X =")}.if n\na(n - 1)\n.endif\n.endmacro\na(${(n - 1) >> 1})`,
      "deep",
    ],
    [LIMITS.expansionSteps, (n) => `.repeat ${n - 2}\n.endrepeat`, "steps"],
  ]) {
    assemble(curve, sourceOf(limit));
    expect(refusalOf(sourceOf(limit + 1)).explanation).toContain(`${limit} ${cause}`);
  }
});

test("a source far past a limit is refused, and the module goes on", () => {
  for (const source of [
    "x".repeat(2 ** 28),
    `;${"é".repeat(LIMITS.sourceBytes / 2)}`,
    `.word ${"(".repeat(1e6)}`,
    `.word ${"-".repeat(1e6)}1`,
    ".if 1\n".repeat(1e5),
    ".macro a()\na()\n.endmacro\na()",
    ".repeat 1 << 62\na:\n.endrepeat",
  ]) {
    expect(refusalOf(source).explanation).toMatch(/more than|larger than/);
    expect(wordsOf("Wait(7)")).toEqual([7]);
  }
});

test("wrong arguments are refused, not wrapped or converted", () => {
  expect(() => assemble("Wait(0)")).toThrow(/curve must be/);
  expect(() => assemble(curve, Buffer.from("Wait(0)"))).toThrow(/source must be a string/);
  for (const words of ["1445", Buffer.of(0x14, 0x45), ["1"], Array(1)]) {
    expect(() => disassemble(curve, words)).toThrow(TypeError);
  }
  for (const word of [-1, 0.5, 0x10000, Number.NaN]) {
    expect(thrownBy(() => disassemble(curve, [0, word]))).toMatchObject({
      code: "out-of-range",
      message: `words[1]: it cannot be ${word}`,
    });
  }
});

test("the manual's examples of all twelve instructions have their words", () => {
  const row = /^\| (\d+) \|.*\| `(.+)` \| `([0-9a-f]{4})` \|$/gm;
  const rows = [...readPage("docs/eta-processor.md").matchAll(row)];
  expect(rows.length).toBe(12);
  for (const [, command, example, word] of rows) {
    expect(wordsOf(example)).toEqual([Number(`0x${word}`)]);
    expect(wordsOf(example)[0] >> 12).toBe(Number(command));
  }
});
