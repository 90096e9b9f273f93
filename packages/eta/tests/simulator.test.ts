import { assemble, createCurve, createProcessor, LIMITS } from "@anonattest/eta";
import { expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";

const curve = await createCurve();
const { x, y } = curve.generator;
const inputs = [x, y, 5n, 6n];

function load(source, options) {
  const { words } = assemble(curve, `${source}\nend: Jmp(end)`);
  return createProcessor(curve, words, { inputs, ...options });
}

const LOOP = "Inc(G[1], F[])\ntop: Squaring(V[0,1], F[0])\nFor(3)\nJmp(top)";

test("the state shows every register and count", () => {
  const processor = load(`
    Addition(Gs, F[1])
    Inc(Fs, F[2])
    LoadMult(F[0], Gs)
    Addition(V[1], F[2,3])
    MoveBank(H[1], V[1])
    Inc(V[0], F[])
    Squaring(W[2], F[2])
    MoveBank(I[2], W[2])
    SquareRoot(W[3], I[2])
    Jz(next)
    next: For(9)
    LoadMult(Fs, I[2])
    StoreMult(G[3])`);
  expect(processor.run()).toBe("halted");
  const product = curve.field.multiply(x, y);
  expect(processor.state()).toEqual({
    status: "halted",
    fault: undefined,
    address: 13,
    cycles: 13,
    multiplications: 2,
    multiplierCycles: 11,
    loopCounter: 1,
    r: curve.r >> 1n,
    banks: {
      F: inputs,
      G: [0n, 0n, 0n, product],
      H: [0n, 3n, 0n, 0n],
      I: [0n, 0n, 17n, 0n],
      V: [1n, 3n, 0n, 0n],
      W: [0n, 0n, 17n, 5n],
    },
    fs: 4n,
    gs: y,
    multiplier: { busyFor: 7, operands: [4n, 17n], product },
  });
});

test("a step tells what ran and what it wrote", () => {
  const processor = load("LoadMult(F[0], Gs)\nInc([Fs,Gs], F[2])\nInc(W[1,3], F[3])\nWait(9)");
  expect(processor.step().writes).toEqual([]);
  expect([...processor.step().writes, ...processor.step().writes]).toEqual([
    { register: "Fs", value: 4n },
    { register: "Gs", value: 4n },
    { register: "W[1]", value: 7n },
    { register: "W[3]", value: 7n },
  ]);
  expect(processor.step()).toEqual({
    cycle: 3,
    cycles: 10,
    address: 3,
    word: 9,
    instruction: "Wait(9)",
    multiplierCycles: 6,
    writes: [],
  });
  expect([processor.step(), processor.state().status]).toEqual([undefined, "halted"]);
});

test.each([undefined, () => {}])("a run stops at breakpoints and steps, with trace %s", (trace) => {
  const processor = load(LOOP);
  const breakpoints = new Set([0, 2]);
  const stops = [0, 1, 1, 2, 2 ** 32, undefined, undefined, 1].map(
    (maxSteps) => `${processor.run({ breakpoints, maxSteps, trace })} ${processor.state().cycles}`,
  );
  expect(stops.join(", ")).toBe(
    "steps 0, steps 1, breakpoint 2, steps 4, breakpoint 5, breakpoint 8, halted 9, halted 9",
  );
});

test.each([
  [".word 0xf000", "illegal-instruction", 0, 0],
  ["Wait(2)\n.word 0x6001", "illegal-operand", 1, 3],
  ["LoadMult(Fs, Gs)\nWait(6)\nLoadMult(Fs, Gs)", "multiplier-busy", 2, 8],
  ["Jmp(9)", "past-the-end", 9, 1],
  ["a: Jz(a)\nJmp(a)", "cycle-limit", 0, LIMITS.defaultCycles],
])("%j faults with %s", (source, kind, address, cycle) => {
  const processor = load(source);
  expect(processor.run()).toBe("faulted");
  const { status, fault } = processor.state();
  expect({ status, ...fault }).toEqual({
    status: "faulted",
    kind,
    address,
    cycle,
    message: expect.stringContaining(`at address ${address}, cycle ${cycle}: `),
    hint: expect.stringMatching(/\w+ \w+/),
  });
});

test("R and the cycle limit are the host's to set", () => {
  const r = 2n ** BigInt(LIMITS.rBits) - 1n;
  const processor = load("a: Jz(end)\nJmp(a)", { r, cycleLimit: LIMITS.maxCycles });
  expect(processor.state().r).toBe(r);
  processor.run();
  expect(processor.state()).toMatchObject({ cycles: 2 * LIMITS.rBits + 1, r: 0n });
  expect([8, 9].map((cycleLimit) => load(LOOP, { cycleLimit }).run())).toEqual([
    "faulted",
    "halted",
  ]);
});

test("a trace that throws leaves the run where it was", () => {
  const processor = load("a: Wait(0)\nJmp(a)");
  const trace = () => {
    throw "mine";
  };
  // Enough to use up the module's stack, if each left a frame on it.
  for (let i = 0; i < 20_000; i++) thrownBy(() => processor.run({ trace }));
  expect(thrownBy(() => processor.run({ trace }))).toBe("mine");
  expect(processor.run({ maxSteps: 1 })).toBe("steps");
  expect(processor.state().cycles).toBe(20_002);
});

test("a trace may use its own processor, and even dispose of it", () => {
  const processor = load(LOOP);
  const cycles = [];
  const trace = () => {
    cycles.push(processor.state().cycles);
    processor.run({ maxSteps: 1 });
  };
  expect([processor.run({ trace }), cycles]).toEqual(["halted", [1, 3, 5, 7, 9]]);

  const doomed = load(LOOP);
  expect(thrownBy(() => doomed.run({ trace: () => doomed.dispose() })).code).toBe("disposed");
  doomed.dispose();
  for (const method of ["step", "run", "state"]) {
    expect(thrownBy(() => doomed[method]()).code).toBe("disposed");
  }
  expect(load(LOOP).run()).toBe("halted");
});

test("wrong arguments are refused, not wrapped or converted", () => {
  const run = (options) => load(LOOP).run(options);
  for (const [action, code] of [
    [() => createProcessor(curve, Array(LIMITS.words + 1).fill(0)), "program-length"],
    [() => load("", { inputs: [1n << 1223n, 0n, 0n, 0n] }), "element-range"],
    [() => load("", { r: -1n }), "out-of-range"],
    [() => load("", { r: 1n << BigInt(LIMITS.rBits) }), "out-of-range"],
    [() => load("", { cycleLimit: LIMITS.maxCycles + 1 }), "out-of-range"],
    [() => run({ breakpoints: [65_537] }), "out-of-range"],
    [() => run({ maxSteps: -1 }), "out-of-range"],
  ]) {
    expect(thrownBy(action).code, String(action)).toBe(code);
  }
  for (const action of [
    () => createProcessor(curve, assemble(curve, LOOP)),
    () => load("", { inputs: [1n] }),
    () => load("", { r: 5 }),
    () => load("", { limit: 5 }),
    () => run({ breakpoints: 2 }),
    () => run({ breakpoints: ["top"] }),
    () => run({ trace: true }),
  ]) {
    expect(action, String(action)).toThrow(/must be|has no option/);
  }
});
