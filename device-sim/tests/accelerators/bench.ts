// A model on a chip of its own, with no processor: the test makes each access and moves the clock.

import { FLASH_START, RAM_START } from "../../src/simulator/peripheral.ts";

export const MEMORY_BYTES = 1024;

export const toWords = (value, count) =>
  Array.from({ length: count }, (_, i) => Number(BigInt.asUintN(32, value >> BigInt(32 * i))));
export const fromWords = (words) =>
  [...words].reduceRight((value, word) => (value << 32n) | BigInt(word), 0n);

export function createChip() {
  const chip = {
    ram: new Uint32Array(MEMORY_BYTES / 4),
    flash: new Uint32Array(MEMORY_BYTES / 4),
    cycle: 0,
    hung: false,
    failing: false,
    started: [],
    now: () => chip.cycle,
    isHung: () => chip.hung,
    isFailing: () => chip.failing,
    record: (operation, cycles) => chip.started.push({ operation, cycles }),
    fault(reason) {
      throw new Error(reason);
    },
    /** Moves the clock to the end of the latest operation, or `early` cycles before it. */
    wait(early = 0) {
      chip.cycle += (chip.started.at(-1)?.cycles ?? 0) - early;
    },
    put(address, value, words) {
      const [memory, start] =
        address < RAM_START ? [chip.flash, FLASH_START] : [chip.ram, RAM_START];
      memory.set(toWords(value, words), (address - start) / 4);
    },
    get: (address, words) =>
      fromWords(chip.ram.subarray((address - RAM_START) / 4).subarray(0, words)),
  };
  return chip;
}

export const isWiped = (memory) => memory.length > 0 && memory.every((word) => word === 0);

/** The field of BLS12-381, which takes twelve words, and a generator of y² = x³ + 4 over it. */
export const BLS = {
  q: 0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaabn,
  order: 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n,
  generator: [
    0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bbn,
    0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1n,
  ],
};
