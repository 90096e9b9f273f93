// The Processor page's logic, with the worker's part called directly.

import { expect, test } from "vitest";
import {
  addressesByLine,
  addressesOf,
  afterEdit,
  toggled,
} from "../src/pages/processor/breakpoints.ts";
import { Debugger } from "../src/pages/processor/debugger.ts";
import {
  aroundColumn,
  indentAt,
  mostColumns,
  offsetOf,
  readSource,
  tokensOf,
} from "../src/pages/processor/program/text.ts";
import { statusOf } from "../src/pages/processor/status.ts";
import { timelineOf } from "../src/pages/processor/timeline.ts";
import { workbench } from "../src/pages/processor/work/workbench.ts";

const { examples, fields } = workbench.catalogue();
const sourceOf = (name) => examples.find(({ id }) => id === name).source;
const setupOf = (source, rest = {}) => ({
  source,
  field: fields.find(({ m }) => m === 47),
  inputs: { texts: { P: "p", Q: "q" } },
  cycleLimit: 100_000,
  ...rest,
});

function debuggerOf(beforeSlice = () => {}) {
  const session = new Debugger({
    load: workbench.load,
    async advance(...terms) {
      await beforeSlice(session);
      return workbench.advance(...terms);
    },
  });
  return session;
}

async function ran(setup, breakpoints = []) {
  const session = Object.assign(debuggerOf(), { breakpoints });
  await session.run(setup);
  const { loaded, snapshot, error } = session.view();
  if (error) throw error;
  return { loaded, snapshot, status: statusOf(loaded, snapshot, false) };
}

const ENDLESS = "top: Inc(G[0], G[0])\nJmp(top)";
const WITH_MACRO = ".macro two()\nWait(1)\nWait(2)\n.endmacro\ntwo()\ntwo()\nend: Jmp(end)";

test.each(fields)("the starter shows its two facts for m = $m, b = $b", async (field) => {
  const { snapshot } = await ran(setupOf(sourceOf("starter"), { field }));
  expect(snapshot).toMatchObject({ status: "halted", match: "neither", multiplications: 1 });
  expect(snapshot.registers["G[0]"]).toMatch(/^0+$/);
  expect(snapshot.registers["G[1]"]).toBe(snapshot.registers["F[0]"]);
});

test("a result is named only if it is the library's", async () => {
  const matchOf = async (source) => (await ran(setupOf(source))).snapshot.match;
  expect(await matchOf(sourceOf("barreto-beuchat"))).toBe("pairing");
  expect(await matchOf(sourceOf("ronan"))).toBe("ronan");
  expect(await matchOf(`Inc(G[0], F[0])\nend: Jmp(end)`)).toBe("neither");
});

test.each([
  ["", "Cannot run", /no instruction/],
  ["Wait(1)\nWait(", "Cannot run", /Line 2/],
  ["Wait(1)", "Fault", /address 1/],
  [".word 0xf000", "Fault", /address 0/],
  [ENDLESS, "Fault", /limit/],
])("says why %j does not halt", async (source, name, text) => {
  const { status } = await ran(setupOf(source, { cycleLimit: 1000 }));
  expect(status).toMatchObject({ name, text: expect.stringMatching(text) });
});

test("points in hex are checked, and an error names its coordinate", async () => {
  const { points } = (await workbench.load(setupOf(ENDLESS))).loaded;
  const withHex = async (hex) =>
    (await workbench.load(setupOf(ENDLESS, { inputs: { texts: {}, hex } }))).loaded;
  const pasted = { ...points, P: { x: ` 0x${points.P.x.toUpperCase()}\n`, y: points.P.y } };
  expect(await withHex(pasted)).toMatchObject({ canRun: true, points });
  expect(await withHex({ P: { ...points.P, x: "g" }, Q: { ...points.Q, y: "2" } })).toMatchObject({
    canRun: false,
    pointErrors: { P: { part: "x" }, Q: { part: undefined } },
  });
});

test("a run stops at a breakpoint, also at the end of a slice", async () => {
  // The loop is 8,192 instructions with the two before it.
  const source = "Wait(0)\ntop: Wait(0)\nWait(0)\nFor(2048)\nJmp(top)\nWait(5)\nend: Jmp(end)";
  const { snapshot, status } = await ran(setupOf(source), [{ line: 6, ordinal: 0 }]);
  expect(snapshot).toMatchObject({ address: 5, cycles: 8192 });
  expect(status).toMatchObject({ name: "Breakpoint", instruction: "Wait(5)" });
});

test("a run can be paused and goes on, and after its end it starts again", async () => {
  const session = debuggerOf((running) => running.stop());
  const setup = setupOf(ENDLESS, { cycleLimit: 10_000 });
  const cycles = [];
  for (const command of ["run", "step", "run", "step", "run", "reset"]) {
    await session[command](setup);
    cycles.push(session.view().snapshot.cycles);
  }
  expect(cycles).toEqual([8192, 8193, 10_000, 10_000, 8192, 0]);
});

test("a run leaves the same state and trace as its steps, wherever it stops", async () => {
  const setup = setupOf(sourceOf("starter"));
  for (const steps of [1, 36, 37, 100, 8192]) {
    await workbench.load(setup);
    const atOnce = workbench.advance(steps, []);
    await workbench.load(setup);
    let stepped = workbench.advance(1, []);
    for (let done = 1; done < steps && !stepped.match; done++) stepped = workbench.advance(1, []);
    expect(atOnce).toEqual(stepped);
  }
});

test("after the worker fails, the next command starts afresh", async () => {
  let slices = 0;
  const session = debuggerOf(() => ++slices === 2 && Promise.reject(new Error("lost")));
  const setup = setupOf(ENDLESS);
  await Promise.all([session.step(setup), session.step(setup)]);
  expect(session.view().error.message).toBe("lost");
  await session.step(setup);
  expect(session.view()).toMatchObject({ error: undefined, snapshot: { cycles: 1 } });
});

test("a breakpoint in a macro is at every use, and one at a call only there", async () => {
  const { words } = (await workbench.load(setupOf(WITH_MACRO))).loaded;
  const byLine = addressesByLine(words);
  expect(Object.fromEntries(byLine)).toEqual({ 2: [0, 2], 3: [1, 3], 5: [0], 6: [2], 7: [4] });
  const atCall = toggled([], words, byLine.get(6));
  expect([...addressesOf(atCall, words)]).toEqual([2]);
  expect(toggled(atCall, words, byLine.get(2))).toEqual([]);
});

test.each([
  ["x\na\nb\nc", [2, 4]],
  ["a\nb\nx\ny\nc", [1, 5]],
  ["b\nc", [2]],
  ["a;\nb\nc", [1, 3]],
  ["", []],
])("breakpoints follow their lines into %j", (after, lines) => {
  const breakpoints = [1, 3].map((line) => ({ line, ordinal: 0 }));
  expect(afterEdit(breakpoints, "a\nb\nc", after).map(({ line }) => line)).toEqual(lines);
});

test("the timeline has each of the last cycles, also within a Wait", async () => {
  const pictureOf = async (body) => {
    const { snapshot } = await ran(setupOf(`${body}\nend: Jmp(end)`));
    return timelineOf(snapshot.trace).reduce((text, { activity }) => text + activity[0], "");
  };
  expect(await pictureOf("Wait(0)\nLoadMult(F[0], G[0])\nWait(9)")).toBe("isbbbbbbbbii");
  expect(await pictureOf("LoadMult(F[0], G[0])\nWait(38)")).toBe("b".repeat(5).padEnd(36, "i"));
});

test("colour keeps every character, and columns count code points", () => {
  const line = "top: Inc(G[0], 😀) .if ; x(1)";
  const tokens = tokensOf(line);
  expect(tokens.map(({ text }) => text).join("")).toBe(line);
  expect(tokens.flatMap(({ kind }) => kind ?? []).join()).toBe(
    "label,call,number,directive,comment",
  );
  expect(offsetOf("a\n😀b\nc", 2, 2)).toBe(4);
  expect(aroundColumn("😀 .word 1", 3)).toEqual(["😀 ", ".word"]);
  expect(mostColumns(["abc", "\tab", ""])).toBe(6);
  expect(indentAt("a\n\t  b", 6)).toBe("\t  ");
});

test("a source opens however it was saved, and other files are refused", async () => {
  const read = (bytes) => readSource(new File([bytes], "a.asm"), 100);
  for (const encoding of ["utf8", "utf16le"]) {
    expect(await read(Buffer.from("\ufeff; é\r\na\rb", encoding))).toBe("; é\na\nb");
  }
  await expect(read("a".repeat(101))).rejects.toThrow("has 101 bytes");
  await expect(read(Uint8Array.of(0x7f, 69, 76, 70, 0, 0, 0, 0))).rejects.toThrow("is not text");
});
