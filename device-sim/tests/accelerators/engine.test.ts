import { describe, expect, test } from "vitest";
import { G1 } from "../../../core/tests/model/curves.ts";
import { mod, p, q } from "../../../core/tests/model/fields.ts";
import { awkward, nonzero, times } from "../../../core/tests/support/random.ts";
import { createEngine } from "../../src/simulator/accelerators/engine.ts";
import { ENGINE } from "../../src/simulator/accelerators/registers.ts";
import { FLASH_START, RAM_START } from "../../src/simulator/peripheral.ts";
import { BLS, createChip, isWiped, MEMORY_BYTES } from "./bench.ts";

const [RESULT, A, B, C] = times(4, (i) => RAM_START + 128 * i);
const RAM_END = RAM_START + MEMORY_BYTES;

/** An engine with `modulus` loaded, unless that is null. */
function bench({ modulus = q, words = 8, latencies = {} } = {}) {
  const chip = createChip();
  const model = createEngine(chip, latencies);
  const write = (register, value) => model.write(ENGINE.BASE + ENGINE[register], value);
  const read = (register) => model.read(ENGINE.BASE + ENGINE[register]);
  function start(command, addresses = {}) {
    for (const entry of Object.entries({ RESULT, A, B, C, ...addresses })) write(...entry);
    write("COMMAND", command);
  }
  /** Returns the status at the end. */
  function run(command, addresses = {}) {
    start(command, addresses);
    chip.wait();
    return read("STATUS");
  }
  function load(value, length = words) {
    chip.put(A, value, words);
    return run(ENGINE.LOAD_MODULUS | (length << ENGINE.LENGTH_SHIFT));
  }
  function setOperands(a, b) {
    chip.put(A, a, words);
    chip.put(B, b, words);
  }
  function compute(command, a, b) {
    setOperands(a, b);
    expect(run(command)).toBe(0);
    return chip.get(RESULT, words);
  }
  const montgomery = (value) => (value << BigInt(32 * words)) % modulus;
  function setMultiple([x, y], scalar, b = 3n) {
    setOperands(montgomery(x), scalar);
    chip.put(A + 4 * words, montgomery(y), words);
    chip.put(C, montgomery(b), words);
  }
  function expectMultiple(point, scalar, expected, b) {
    setMultiple(point, scalar, b);
    expect(run(ENGINE.G1_MULTIPLY)).toBe(0);
    const result = [chip.get(RESULT, words), chip.get(RESULT + 4 * words, words)];
    expect(result).toEqual(expected.map(montgomery));
  }
  if (modulus !== null) expect(load(modulus)).toBe(0);
  const tools = { write, read, start, run, load, setOperands, compute, montgomery };
  return { chip, model, ...tools, setMultiple, expectMultiple };
}

describe("arithmetic", () => {
  test.each([
    [1, 0xffff_fffbn],
    [7, 2n ** 224n - 2n ** 96n + 1n],
    [8, q],
    [12, BLS.q],
  ])("agrees with BigInt at %i words", (words, modulus) => {
    const { compute, montgomery } = bench({ modulus, words });
    for (const [a, b] of times(100, () => times(2, () => mod(awkward(modulus), modulus)))) {
      expect(compute(ENGINE.ADD, a, b)).toBe((a + b) % modulus);
      expect(compute(ENGINE.SUBTRACT, a, b)).toBe(mod(a - b, modulus));
      expect(compute(ENGINE.MULTIPLY, montgomery(a), b)).toBe((a * b) % modulus);
    }
  });

  test("multiplies in G1, by any scalar and from the identity too", () => {
    const { expectMultiple } = bench();
    const point = G1.fromLogarithm(nonzero(p));
    for (const scalar of [0n, 1n, 2n, p - 1n, p, p + 2n, 2n ** 256n - 1n, nonzero(p)]) {
      expectMultiple(point, scalar, G1.mul(point, scalar));
    }
    expectMultiple(G1.O, nonzero(p), G1.O);
  });

  test("multiplies on a curve of twelve words", () => {
    const [x, y] = BLS.generator;
    bench({ modulus: BLS.q, words: 12 }).expectMultiple([x, y], BLS.order - 1n, [x, BLS.q - y], 4n);
  });

  test("reads flash, and may overwrite its operands", () => {
    const { chip, run } = bench();
    chip.put(FLASH_START, 5n, 8);
    chip.put(A, 7n, 8);
    expect(run(ENGINE.SUBTRACT, { RESULT: A, B: FLASH_START })).toBe(0);
    expect(chip.get(A, 8)).toBe(2n);
  });
});

describe("time", () => {
  test.each([
    [{}, [40, 32, 32, 124, 699_964]],
    [
      { multiply: 1000, add: 1, loadModulus: 5, busWord: 2 },
      [5 + 16, 1 + 48, 1 + 48, 1000 + 48, 6405 * 1000 + 7427 + 96],
    ],
  ])("follows from the latencies %o", (latencies, cycles) => {
    const { chip, compute, expectMultiple } = bench({ latencies });
    for (const command of [ENGINE.ADD, ENGINE.SUBTRACT, ENGINE.MULTIPLY]) compute(command, 1n, 2n);
    expectMultiple(G1.generator, 1n, G1.generator);
    const names = ["loadModulus", "add", "subtract", "multiply", "g1Multiply"];
    expect(chip.started).toEqual(names.map((operation, i) => ({ operation, cycles: cycles[i] })));
  });

  test("of a G1 multiplication is the same for every scalar and point", () => {
    const { chip, expectMultiple } = bench();
    expectMultiple(G1.O, 0n, G1.O);
    expectMultiple(G1.generator, p - 1n, G1.neg(G1.generator));
    expect(chip.started.at(-1)).toEqual(chip.started.at(-2));
  });

  test("must pass before there is a result", () => {
    const { chip, read, start, setOperands } = bench();
    setOperands(1n, 2n);
    start(ENGINE.ADD);
    chip.wait(1);
    expect([read("STATUS"), chip.get(RESULT, 8)]).toEqual([ENGINE.STATUS_BUSY, 0n]);
    chip.cycle++;
    expect([read("STATUS"), chip.get(RESULT, 8)]).toEqual([0, 3n]);
  });
});

describe("an error flag", () => {
  const add = (addresses) => (engine) => engine.run(ENGINE.ADD, addresses);
  const addValues = (a, b) => (engine) => {
    engine.setOperands(a, b);
    return engine.run(ENGINE.ADD);
  };
  const multiply = (point, change, addresses) => (engine) => {
    engine.setMultiple(point, 2n);
    change?.(engine.chip);
    return engine.run(ENGINE.G1_MULTIPLY, addresses);
  };
  const writeWhileBusy = (register) => (engine) => {
    engine.start(ENGINE.ADD);
    engine.write(register, ENGINE.ADD);
    engine.chip.wait();
    return engine.read("STATUS");
  };
  function failInternally(engine) {
    engine.chip.failing = true;
    const status = engine.run(ENGINE.ADD);
    engine.chip.failing = false;
    return status;
  }

  test.each([
    ["BAD_COMMAND", "opcode 0", (engine) => engine.run(0)],
    ["BAD_COMMAND", "opcode 6", (engine) => engine.run(6)],
    ["BAD_COMMAND", "a reserved bit", (engine) => engine.run(ENGINE.ADD | 0x100)],
    ["BAD_COMMAND", "no words", (engine) => engine.load(q, 0)],
    ["BAD_COMMAND", "thirteen words", (engine) => engine.load(q, 13)],
    ["BAD_ADDRESS", "a null operand", add({ A: 0 })],
    ["BAD_ADDRESS", "a misaligned operand", add({ B: B + 2 })],
    ["BAD_ADDRESS", "an operand that ends past RAM", add({ B: RAM_END - 28 })],
    ["BAD_ADDRESS", "a result in flash", add({ RESULT: FLASH_START })],
    ["BAD_ADDRESS", "half a point in RAM", multiply(G1.O, null, { RESULT: RAM_END - 32 })],
    ["OUT_OF_RANGE", "A = q", addValues(q, 1n)],
    ["OUT_OF_RANGE", "B = q", addValues(1n, q)],
    ["OUT_OF_RANGE", "y = q", multiply(G1.O, (chip) => chip.put(A + 32, q, 8))],
    ["OUT_OF_RANGE", "b = q", multiply(G1.O, (chip) => chip.put(C, q, 8))],
    ["OUT_OF_RANGE", "an even modulus", (engine) => engine.load(q - 1n)],
    ["OUT_OF_RANGE", "the modulus 1", (engine) => engine.load(1n)],
    ["OFF_CURVE", "the point (1, 3)", multiply([1n, 3n])],
    ...["RESULT", "A", "B", "C", "COMMAND"].map((register) => [
      "OVERRUN",
      `writing ${register} while busy`,
      writeWhileBusy(register),
    ]),
    ["INTERNAL", "an injected failure", failInternally],
  ])("%s is set by %s, and stops all work until it is cleared", (name, _, provoke) => {
    const engine = bench();
    const flag = ENGINE[`STATUS_${name}`];
    engine.setOperands(1n, 2n);
    expect(provoke(engine)).toBe(flag);
    engine.write("STATUS", ENGINE.STATUS_ERRORS & ~flag);
    expect(addValues(1n, 2n)(engine)).toBe(flag);
    expect(engine.chip.get(RESULT, 16)).toBe(0n);
    engine.write("STATUS", flag);
    expect(engine.load(q)).toBe(0);
    expect(engine.compute(ENGINE.ADD, 1n, 2n)).toBe(3n);
  });

  test("NO_MODULUS is set after reset, a wipe, or a refused modulus", () => {
    const [fresh, wiped, refused] = [bench({ modulus: null }), bench(), bench()];
    wiped.write("CONTROL", ENGINE.CONTROL_WIPE);
    refused.write("STATUS", refused.load(2n));
    for (const { run } of [fresh, wiped, refused]) {
      expect(run(ENGINE.MULTIPLY)).toBe(ENGINE.STATUS_NO_MODULUS);
    }
  });
});

test.each([
  ["nothing", 0, 3n],
  ["an abort", ENGINE.CONTROL_ABORT, 0n],
  ["a wipe", ENGINE.CONTROL_WIPE, 0n],
])("a hung command writes late, or not, after %s", (_, control, result) => {
  const { chip, read, write, run, setOperands } = bench();
  setOperands(1n, 2n);
  chip.hung = true;
  expect(run(ENGINE.ADD)).toBe(ENGINE.STATUS_BUSY);
  write("CONTROL", control);
  chip.hung = false;
  expect([read("STATUS"), chip.get(RESULT, 8)]).toEqual([0, result]);
});

test("a scalar stays in the operand memory until a wipe", () => {
  const { model, write, expectMultiple } = bench();
  expectMultiple(G1.O, 0x5ec2e7n, G1.O);
  write("CONTROL", ENGINE.CONTROL_ABORT);
  expect(model.operandMemory()).toContain(0x5ec2e7);
  write("CONTROL", ENGINE.CONTROL_WIPE);
  expect(isWiped(model.operandMemory())).toBe(true);
});

test("an access that the register map does not define is a fault", () => {
  const { read, write } = bench();
  expect(read("ID")).toBe(ENGINE.ID_VERSION_1);
  for (const register of ["CONTROL", "RESULT", "A", "B", "C", "COMMAND"]) {
    expect(() => read(register)).toThrow("no readable register");
  }
  expect(() => write("ID", 0)).toThrow("read-only");
  expect(() => write("STATUS", ENGINE.STATUS_BUSY)).toThrow("only the engine's errors");
  expect(() => write("CONTROL", 4)).toThrow("reserved bit");
});
