/**
 * The field engine of docs/firmware.md. What its register map defines, it answers as hardware would,
 * with an error flag where one is due. Any other access stops the device.
 */

import {
  type AcceleratorChip,
  type AcceleratorModel,
  FLASH_START,
  RAM_START,
} from "../peripheral.js";
import {
  invert,
  isIdentity,
  isOnCurve,
  multiplyPoint,
  type Point,
  readInteger,
  reduce,
  viewOf,
  WORD_BITS,
  WORD_BYTES,
  writeInteger,
} from "./arithmetic.js";
import { ENGINE } from "./registers.js";
import { Sequencer } from "./sequencer.js";

/** Assumed cycles. Those of a G1 multiplication follow from them. */
export const ENGINE_LATENCIES = {
  multiply: 100,
  /** A subtraction too. */
  add: 8,
  loadModulus: 32,
  /** For each word that the engine reads or writes. */
  busWord: 1,
};
export type EngineLatencies = typeof ENGINE_LATENCIES;

export function createEngine(
  chip: AcceleratorChip,
  latencies: Partial<EngineLatencies> = {},
): AcceleratorModel {
  return new Engine(chip, { ...ENGINE_LATENCIES, ...latencies });
}

/** The work of a G1 multiplication, as [multiplications, additions]. */
const G1_WORK = {
  forEachBit: {
    montgomeryOne: [0, 1],
    completeAddition: [14, 19],
    completeDoubling: [9, 9],
    fermatInversion: [2, 0],
  },
  once: { threeB: [0, 2], curveCheck: [3, 1], toAffine: [2, 0] },
} as const;

function g1Cycles(words: number, { multiply, add }: EngineLatencies): number {
  const cyclesOf = (steps: Record<string, readonly [number, number]>) =>
    Object.values(steps).reduce((sum, work) => sum + work[0] * multiply + work[1] * add, 0);
  return WORD_BITS * words * cyclesOf(G1_WORK.forEachBit) + cyclesOf(G1_WORK.once);
}

interface Field {
  readonly words: number;
  readonly modulus: bigint;
  readonly radix: bigint;
  readonly radixInverse: bigint;
}

const LENGTH_MASK = 0xff << ENGINE.LENGTH_SHIFT;

class Engine implements AcceleratorModel {
  readonly windows = [{ start: ENGINE.BASE, size: ENGINE.COMMAND + WORD_BYTES }];
  readonly #chip: AcceleratorChip;
  readonly #latencies: EngineLatencies;
  readonly #sequencer: Sequencer;
  readonly #ram: DataView;
  readonly #flash: DataView;
  #errors = 0;
  #addresses = { result: 0, a: 0, b: 0, c: 0 };
  #field: Field | undefined;
  /** What the last command left in the operand memory, beside the modulus. */
  #operands: bigint[] = [];

  constructor(chip: AcceleratorChip, latencies: EngineLatencies) {
    this.#chip = chip;
    this.#latencies = latencies;
    this.#sequencer = new Sequencer(chip);
    this.#ram = viewOf(chip.ram);
    this.#flash = viewOf(chip.flash);
  }

  operandMemory(): Uint32Array {
    const rows = [this.#field?.modulus ?? 0n, ...this.#operands];
    const memory = new Uint32Array(rows.length * ENGINE.MAX_WORDS);
    for (const [row, value] of rows.entries()) {
      writeInteger(viewOf(memory), row * ENGINE.MAX_WORDS * WORD_BYTES, ENGINE.MAX_WORDS, value);
    }
    return memory;
  }

  read(address: number): number {
    this.#sequencer.catchUp();
    switch (address - ENGINE.BASE) {
      case ENGINE.STATUS:
        return this.#errors | (this.#sequencer.isBusy ? ENGINE.STATUS_BUSY : 0);
      case ENGINE.ID:
        return ENGINE.ID_VERSION_1;
      default:
        return this.#chip.fault("the engine has no readable register here");
    }
  }

  write(address: number, value: number): void {
    this.#sequencer.catchUp();
    const register = address - ENGINE.BASE;
    if (register === ENGINE.ID) this.#chip.fault("the engine's ID is read-only");
    else if (register === ENGINE.STATUS) this.#clearErrors(value);
    else if (register === ENGINE.CONTROL) this.#control(value);
    else if (this.#sequencer.isBusy) this.#errors |= ENGINE.STATUS_OVERRUN;
    else if (register === ENGINE.RESULT) this.#addresses.result = value;
    else if (register === ENGINE.A) this.#addresses.a = value;
    else if (register === ENGINE.B) this.#addresses.b = value;
    else if (register === ENGINE.C) this.#addresses.c = value;
    else if (this.#errors === 0) this.#start(value);
  }

  #clearErrors(flags: number): void {
    if (flags & ~ENGINE.STATUS_ERRORS) this.#chip.fault("only the engine's errors can be cleared");
    this.#errors &= ~flags;
  }

  #control(bits: number): void {
    if (bits & ~(ENGINE.CONTROL_ABORT | ENGINE.CONTROL_WIPE)) {
      this.#chip.fault("a reserved bit of the engine's CONTROL is set");
    }
    if (bits !== 0) this.#sequencer.abort();
    if (bits & ENGINE.CONTROL_WIPE) {
      this.#addresses = { result: 0, a: 0, b: 0, c: 0 };
      this.#field = undefined;
      this.#operands = [];
    }
  }

  #start(command: number): void {
    const field = this.#field;
    if ((command & ~LENGTH_MASK) === ENGINE.LOAD_MODULUS) {
      this.#loadModulus(command >>> ENGINE.LENGTH_SHIFT);
    } else if (command < ENGINE.ADD || command > ENGINE.G1_MULTIPLY) {
      this.#errors |= ENGINE.STATUS_BAD_COMMAND;
    } else if (field === undefined) {
      this.#errors |= ENGINE.STATUS_NO_MODULUS;
    } else if (command === ENGINE.G1_MULTIPLY) {
      this.#multiplyPoint(field);
    } else {
      this.#combine(command, field);
    }
  }

  #loadModulus(words: number): void {
    this.#field = undefined;
    if (words < 1 || words > ENGINE.MAX_WORDS) {
      this.#errors |= ENGINE.STATUS_BAD_COMMAND;
      return;
    }
    const modulus = this.#fetch(this.#addresses.a, words);
    if (modulus % 2n === 0n || modulus === 1n) this.#reject(ENGINE.STATUS_OUT_OF_RANGE);
    this.#run("loadModulus", this.#latencies.loadModulus, words, () => {
      const radix = 1n << BigInt(WORD_BITS * words);
      this.#field = { words, modulus, radix, radixInverse: invert(radix, modulus) };
    });
  }

  #combine(command: number, field: Field): void {
    const { words, modulus, radixInverse } = field;
    const { add, multiply } = this.#latencies;
    this.#checkResultAddress(words);
    const a = this.#fetch(this.#addresses.a, words);
    const b = this.#fetch(this.#addresses.b, words);
    this.#operands = [a, b];
    if (a >= modulus || b >= modulus) this.#reject(ENGINE.STATUS_OUT_OF_RANGE);
    const run = (operation: string, cycles: number, result: bigint) =>
      this.#run(operation, cycles, 3 * words, () => this.#store([reduce(result, modulus)], words));
    if (command === ENGINE.ADD) run("add", add, a + b);
    else if (command === ENGINE.SUBTRACT) run("subtract", add, a - b);
    else run("multiply", multiply, a * b * radixInverse);
  }

  #multiplyPoint({ words, modulus, radix, radixInverse }: Field): void {
    const { a: pointAddress, b: scalarAddress, c: coefficientAddress } = this.#addresses;
    this.#checkResultAddress(2 * words);
    const x = this.#fetch(pointAddress, words);
    const y = this.#fetch(pointAddress + WORD_BYTES * words, words);
    const scalar = this.#fetch(scalarAddress, words);
    const b = this.#fetch(coefficientAddress, words);
    this.#operands = [x, y, scalar, b];
    if (x >= modulus || y >= modulus || b >= modulus) this.#reject(ENGINE.STATUS_OUT_OF_RANGE);

    const plain = (value: bigint) => (value * radixInverse) % modulus;
    const curve = { prime: modulus, a: 0n };
    const point: Point = [plain(x), plain(y)];
    if (!isIdentity(point) && !isOnCurve(point, curve, plain(b))) {
      this.#reject(ENGINE.STATUS_OFF_CURVE);
    }
    this.#run("g1Multiply", g1Cycles(words, this.#latencies), 6 * words, () => {
      const multiple = multiplyPoint(point, scalar, curve);
      this.#store(
        multiple.map((coordinate) => (coordinate * radix) % modulus),
        words,
      );
    });
  }

  /** Only the first reason to refuse a command is flagged. */
  #reject(flag: number): void {
    this.#errors ||= flag;
  }

  #run(operation: string, cycles: number, busWords: number, finish: () => void): void {
    if (this.#errors !== 0) return;
    this.#sequencer.start(operation, cycles + busWords * this.#latencies.busWord, () => {
      if (this.#chip.isFailing()) this.#errors |= ENGINE.STATUS_INTERNAL;
      if (this.#errors === 0) finish();
    });
  }

  #fetch(address: number, words: number): bigint {
    if (holds(this.#ram, address - RAM_START, words)) {
      return readInteger(this.#ram, address - RAM_START, words);
    }
    if (holds(this.#flash, address - FLASH_START, words)) {
      return readInteger(this.#flash, address - FLASH_START, words);
    }
    this.#reject(ENGINE.STATUS_BAD_ADDRESS);
    return 0n;
  }

  #checkResultAddress(words: number): void {
    if (!holds(this.#ram, this.#addresses.result - RAM_START, words)) {
      this.#reject(ENGINE.STATUS_BAD_ADDRESS);
    }
  }

  #store(results: bigint[], words: number): void {
    let offset = this.#addresses.result - RAM_START;
    for (const result of results) {
      this.#operands.push(result);
      writeInteger(this.#ram, offset, words, result);
      offset += WORD_BYTES * words;
    }
  }
}

function holds(memory: DataView, offset: number, words: number): boolean {
  return (
    offset >= 0 && offset % WORD_BYTES === 0 && offset + WORD_BYTES * words <= memory.byteLength
  );
}
