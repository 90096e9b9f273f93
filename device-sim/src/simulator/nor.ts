import { fault, hex } from "./errors.js";
import type { Noise } from "./noise.js";
import { CYCLES_PER_MS, FLASH_BYTES, PAGE_BYTES, SECTOR_BYTES, STORAGE_OFFSET } from "./pico.js";

/** In cycles: 45 ms and 0.4 ms. */
export const FLASH_LATENCIES = {
  eraseSector: 45 * CYCLES_PER_MS,
  programPage: (4 * CYCLES_PER_MS) / 10,
};
export type FlashLatencies = typeof FLASH_LATENCIES;

const PAGE_PROGRAM = 0x02;
const READ_STATUS = 0x05;
const WRITE_ENABLE = 0x06;
const SECTOR_ERASE = 0x20;
/** An instruction and a 24-bit address. */
const HEADER_BYTES = 4;

const STATUS_BUSY = 1 << 0;
const STATUS_WRITE_ENABLED = 1 << 1;
const ERASED = 0xff;

export interface FlashOperation {
  kind: keyof FlashLatencies;
  offset: number;
  /** What the bytes from `offset` on will be. */
  outcome: Uint8Array;
  begins: number;
  ends: number;
}

/**
 * The serial NOR chip. Where a real one would ignore a command, or wrap around in a page, this
 * one faults. Every `now` is a cycle.
 */
export class SerialNor {
  readonly bytes = new Uint8Array(FLASH_BYTES).fill(ERASED);
  /** Grows whenever `bytes` may have changed. */
  changes = 0;
  readonly #latencies: FlashLatencies;
  readonly #onStart: (operation: FlashOperation) => void;
  #command: number[] = [];
  #isWriteEnabled = false;
  #underWay: FlashOperation | undefined;

  constructor(latencies: FlashLatencies, onStart: (operation: FlashOperation) => void) {
    this.#latencies = latencies;
    this.#onStart = onStart;
  }

  /** Finishes an operation whose time has come, or says how many cycles it still needs. */
  busyCycles(now: number): number {
    const operation = this.#underWay;
    if (!operation) return 0;
    if (now < operation.ends) return operation.ends - now;
    this.#finish(operation.offset, operation.outcome);
    return 0;
  }

  /** Takes one byte of a command, and gives the byte that goes the other way meanwhile. */
  exchange(byte: number, now: number): number {
    const isBusy = this.busyCycles(now) > 0;
    this.#command.push(byte);
    if (this.#command[0] === READ_STATUS) {
      if (this.#command.length === 1) return ERASED;
      return (isBusy ? STATUS_BUSY : 0) | (this.#isWriteEnabled ? STATUS_WRITE_ENABLED : 0);
    }
    if (isBusy) fault(`flash command ${hex(byte, 2)} while the chip is busy`);
    return ERASED;
  }

  /** Chip select rises, which carries out the command. */
  deselect(now: number): void {
    const command = this.#command.splice(0);
    const [instruction] = command;
    const offset = command.slice(1, HEADER_BYTES).reduce((sum, byte) => (sum << 8) | byte, 0);
    if (instruction === undefined || instruction === READ_STATUS) return;

    if (instruction === WRITE_ENABLE && command.length === 1) {
      this.#isWriteEnabled = true;
    } else if (instruction === SECTOR_ERASE && command.length === HEADER_BYTES) {
      if (offset % SECTOR_BYTES !== 0) fault(`flash erase at ${hex(offset)}, inside a sector`);
      this.#start("eraseSector", offset, new Uint8Array(SECTOR_BYTES).fill(ERASED), now);
    } else if (instruction === PAGE_PROGRAM && command.length > HEADER_BYTES) {
      const data = Uint8Array.from(command.slice(HEADER_BYTES));
      if ((offset % PAGE_BYTES) + data.length > PAGE_BYTES) {
        fault(`flash program at ${hex(offset)} runs past the end of its page`);
      }
      const outcome = data.map((byte, i) => byte & (this.bytes[offset + i] ?? 0));
      this.#start("programPage", offset, outcome, now);
    } else {
      fault(`unknown flash command ${hex(instruction, 2)} of ${command.length} bytes`);
    }
  }

  /** Each bit that an unfinished operation was changing is left old or new, at random. */
  losePower(now: number, noise: Noise): void {
    this.busyCycles(now);
    if (this.#underWay) {
      const { offset, outcome } = this.#underWay;
      const before = this.bytes.subarray(offset, offset + outcome.length);
      const tear = (old: number, i: number) => old ^ ((old ^ (outcome[i] ?? 0)) & noise());
      this.#finish(offset, before.map(tear));
    }
    this.#command = [];
    this.#isWriteEnabled = false;
  }

  #start(kind: keyof FlashLatencies, offset: number, outcome: Uint8Array, now: number): void {
    if (!this.#isWriteEnabled) fault("flash erase or program without write enable");
    if (offset < STORAGE_OFFSET || offset >= FLASH_BYTES) {
      fault(`flash erase or program at ${hex(offset)}, outside the storage`);
    }
    this.#underWay = { kind, offset, outcome, begins: now, ends: now + this.#latencies[kind] };
    this.#onStart(this.#underWay);
  }

  #finish(offset: number, bytes: Uint8Array): void {
    this.bytes.set(bytes, offset);
    this.changes++;
    this.#underWay = undefined;
    this.#isWriteEnabled = false;
  }
}
