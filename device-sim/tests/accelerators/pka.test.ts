import { createECDH } from "node:crypto";
import { describe, expect, test } from "vitest";
import { G1 } from "../../../core/tests/model/curves.ts";
import { mod, p, q, toInteger } from "../../../core/tests/model/fields.ts";
import { awkward, nonzero, randomBytes, times } from "../../../core/tests/support/random.ts";
import { createPka } from "../../src/simulator/accelerators/pka.ts";
import { PKA } from "../../src/simulator/accelerators/registers.ts";
import { BLS, createChip, fromWords, isWiped, toWords } from "./bench.ts";

const CLEARING_CYCLES = 894;
const LENGTHS = ["MODULUS_BITS", "SCALAR_BITS", "CURVE_A_IS_NEGATIVE"];
const SUM = { MODULUS_BITS: 256, MODULUS: q, A: 1n, B: 2n };

const onCurve = ([POINT_X, POINT_Y], prime = q, a = 0n) => ({
  ...{ MODULUS_BITS: 256, CURVE_PRIME: prime, POINT_X, POINT_Y },
  ...{ CURVE_A_IS_NEGATIVE: Number(a < 0n), CURVE_A: a < 0n ? -a : a },
});

/** A PKA that has its clock and is enabled, unless it is `fresh` from reset. */
function bench({ radixBits = 256, words = 8, fresh = false, latencies = {} } = {}) {
  const chip = createChip();
  const model = createPka(chip, latencies, radixBits);
  const write = (name, value, word = 0) => model.write(PKA.BASE + PKA[name] + 4 * word, value);
  const read = (name, word = 0) => model.read(PKA.BASE + PKA[name] + 4 * word);
  const get = (name) => fromWords(times(words, (i) => read(name, i)));
  const startClock = () => model.write(PKA.CLOCK_REGISTER, 1 << PKA.CLOCK_BIT);
  function load(inputs) {
    for (const [name, value] of Object.entries(inputs)) {
      const contents = LENGTHS.includes(name) ? [value] : toWords(value, words + 1);
      for (const [i, word] of contents.entries()) write(name, word, i);
    }
  }
  function start(mode, inputs = {}) {
    load(inputs);
    write("CR", (mode << PKA.CR_MODE_SHIFT) | PKA.CR_START | PKA.CR_ENABLE);
  }
  function run(mode, inputs, result = "RESULT") {
    start(mode, inputs);
    chip.wait();
    expect(read("SR")).toBe(PKA.SR_DONE);
    write("CLRFR", PKA.SR_DONE);
    return get(result);
  }
  const multiple = (inputs, SCALAR) => [
    run(PKA.MODE_POINT_MULTIPLY, { ...inputs, SCALAR_BITS: 256, SCALAR }, "POINT_X"),
    get("POINT_Y"),
  ];
  if (!fresh) {
    startClock();
    chip.cycle += CLEARING_CYCLES;
    write("CR", PKA.CR_ENABLE);
  }
  return { chip, model, write, read, get, startClock, load, start, run, multiple };
}

describe("arithmetic", () => {
  test.each([
    [256, 256, q, 2n ** 256n],
    [256, 288, q, 2n ** 288n],
    [381, 256, BLS.q, 2n ** 384n],
  ])("agrees with BigInt at %i bits, radix option %i", (MODULUS_BITS, radixBits, n, radix) => {
    const { run } = bench({ radixBits, words: Math.ceil(MODULUS_BITS / 32) });
    const field = { MODULUS_BITS, MODULUS: n };
    expect(run(PKA.MODE_RADIX_SQUARED, field, "RADIX_SQUARED")).toBe(radix ** 2n % n);
    for (const [A, B] of times(50, () => times(2, () => mod(awkward(n), n)))) {
      expect(run(PKA.MODE_ADD, { ...field, A, B })).toBe((A + B) % n);
      expect(run(PKA.MODE_SUBTRACT, { ...field, A, B })).toBe(mod(A - B, n));
      expect(run(PKA.MODE_MULTIPLY, { ...field, A: (A * radix) % n, B })).toBe((A * B) % n);
    }
    const A = nonzero(n);
    expect((run(PKA.MODE_INVERT, { MODULUS_BITS, A, B: n }) * A) % n).toBe(1n);
  });

  test("multiplies and checks points of G1", () => {
    const { run, read, multiple } = bench();
    for (const scalar of [0n, p, nonzero(p)]) {
      expect(multiple(onCurve(G1.generator), scalar)).toEqual(G1.fromLogarithm(scalar));
    }
    const check = (point) => {
      run(PKA.MODE_POINT_CHECK, { ...onCurve(point), CURVE_B: 3n });
      return read("POINT_IS_OFF_CURVE");
    };
    expect([check(G1.generator), check([1n, 3n])]).toEqual([0, 1]);
  });

  test("agrees with OpenSSL on P-256, whose coefficient a is negative", () => {
    const publicPoint = (secret) => {
      const ecdh = createECDH("prime256v1");
      ecdh.setPrivateKey(secret);
      return [1, 33].map((start) => toInteger(ecdh.getPublicKey().subarray(start, start + 32)));
    };
    const prime = 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n;
    const generator = onCurve(publicPoint(Uint8Array.of(1)), prime, -3n);
    const secret = randomBytes(31);
    expect(bench().multiple(generator, toInteger(secret))).toEqual(publicPoint(secret));
  });
});

describe("time", () => {
  test("of a point multiplication gives away the weight of the scalar", () => {
    const { chip, multiple } = bench();
    for (const ones of [1n, 128n]) multiple(onCurve(G1.generator), 2n ** ones - 1n);
    expect(chip.started.map(({ cycles }) => cycles)).toEqual([3_295_511, 4_924_032]);
  });

  test.each([
    [{}, 1000],
    [{ multiply: 7 }, 7],
  ])("of a product with the latencies %o is %i cycles", (latencies, cycles) => {
    const { chip, read, start } = bench({ latencies });
    start(PKA.MODE_MULTIPLY, SUM);
    chip.cycle += cycles - 1;
    expect(read("SR")).toBe(PKA.SR_BUSY);
    chip.cycle++;
    expect(read("SR")).toBe(PKA.SR_DONE);
  });
});

describe("the handshake", () => {
  test("needs a clock, and then waits for the RAM to be cleared", () => {
    const { chip, read, write, startClock } = bench({ fresh: true });
    expect(() => read("SR")).toThrow("clock is off");
    chip.cycle = 5000;
    startClock();
    chip.cycle += CLEARING_CYCLES - 1;
    write("CR", PKA.CR_ENABLE);
    write("A", 1);
    expect([read("CR"), read("SR")]).toEqual([0, PKA.SR_RAM_ERROR]);
    chip.cycle++;
    write("CR", PKA.CR_ENABLE);
    expect([read("CR"), read("A")]).toEqual([PKA.CR_ENABLE, 0]);
  });

  test.each([
    ["read", ({ read }) => expect(read("RESULT")).toBe(0)],
    ["write", ({ write }) => write("RAM", 7)],
  ])("flags a %s of RAM while busy, which is lost", (_, access) => {
    const pka = bench();
    pka.start(PKA.MODE_ADD, SUM);
    access(pka);
    pka.chip.wait();
    expect(pka.read("SR")).toBe(PKA.SR_DONE | PKA.SR_RAM_ERROR);
    expect(pka.read("RAM")).not.toBe(7);
    pka.write("CLRFR", PKA.SR_RAM_ERROR);
    expect(pka.read("SR")).toBe(PKA.SR_DONE);
  });

  test("ignores START while busy, and reads it as 0", () => {
    const { chip, read, get, start } = bench();
    start(PKA.MODE_ADD, SUM);
    start(PKA.MODE_SUBTRACT);
    chip.wait();
    expect(read("CR")).toBe((PKA.MODE_ADD << PKA.CR_MODE_SHIFT) | PKA.CR_ENABLE);
    expect([chip.started.length, get("RESULT")]).toEqual([1, 3n]);
  });

  test("never finishes an unknown mode", () => {
    const { chip, read, start } = bench();
    start(0x3f, SUM);
    expect([read("SR"), chip.started]).toEqual([0, []]);
  });

  test("aborts a hung operation when EN is cleared", () => {
    const { chip, read, write, get, start } = bench();
    chip.hung = true;
    start(PKA.MODE_ADD, SUM);
    chip.wait();
    expect(read("SR")).toBe(PKA.SR_BUSY);
    write("CR", 0);
    chip.hung = false;
    expect(read("SR")).toBe(0);
    expect(get("RESULT")).not.toBe(3n);
  });

  test("ends with an error and no result on an injected failure", () => {
    const { chip, read, get, start } = bench();
    chip.failing = true;
    start(PKA.MODE_ADD, SUM);
    chip.wait();
    expect(read("SR")).toBe(PKA.SR_DONE | PKA.SR_ADDRESS_ERROR);
    expect(get("RESULT")).not.toBe(3n);
  });
});

test.each(Object.keys(SUM))("the input %s does not survive an operation", (name) => {
  const { run, start } = bench();
  run(PKA.MODE_ADD, SUM);
  const { [name]: _, ...others } = SUM;
  expect(() => start(PKA.MODE_ADD, others)).toThrow(/length|zero word/);
});

test("an operation leaves traces in RAM beyond its operands", () => {
  const { model, run, write } = bench();
  run(PKA.MODE_ADD, SUM);
  for (let word = 1; word < CLEARING_CYCLES; word++) write("RAM", 0, word);
  expect(isWiped(model.operandMemory())).toBe(false);
  write("RAM", 0);
  expect(isWiped(model.operandMemory())).toBe(true);
});

test.each([
  ["not followed by a zero word", PKA.MODE_ADD, { ...SUM, B: 2n ** 256n }],
  ["not below the modulus", PKA.MODE_MULTIPLY, { ...SUM, A: q }],
  ["modulus is even", PKA.MODE_ADD, { ...SUM, MODULUS: q - 1n }],
  ["modulus is too short", PKA.MODE_ADD, { ...SUM, MODULUS: 5n }],
  ["exceeds its stated length", PKA.MODE_ADD, { ...SUM, MODULUS_BITS: 255 }],
  ["not 1 to 3136 bits", PKA.MODE_ADD, { ...SUM, MODULUS_BITS: 0 }],
  ["not 1 to 640 bits", PKA.MODE_POINT_CHECK, { ...onCurve(G1.O), MODULUS_BITS: 641 }],
  ["neither 0 nor 1", PKA.MODE_POINT_CHECK, { ...onCurve(G1.O), CURVE_A_IS_NEGATIVE: 2 }],
  ["no inverse", PKA.MODE_INVERT, { MODULUS_BITS: 256, A: 0n, B: q }],
])("bad input is a fault: %s", (reason, mode, inputs) => {
  expect(() => bench().start(mode, inputs)).toThrow(reason);
});

test("an access that the register map does not define is a fault", () => {
  const { read, write, start } = bench();
  expect(() => read("CLRFR")).toThrow("no readable register");
  expect(() => read("RAM", -1)).toThrow("no readable register");
  expect(() => write("SR", 0)).toThrow("no writable register");
  expect(() => write("CR", 4)).toThrow("reserved bit");
  expect(() => write("CLRFR", PKA.SR_BUSY)).toThrow("reserved bit");
  write("CR", 0);
  expect(() => start(PKA.MODE_ADD, SUM)).toThrow("before it was enabled");
});
