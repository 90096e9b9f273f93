import type { RP2040 } from "rp2040js";
import { RAM_START } from "./peripheral.js";

/** As much of the core as its helpers use. */
type CoreClass = new (
  bus: RP2040,
) => Pick<RP2040["core"], "rp2040" | "N" | "Z" | "C" | "V"> & {
  cyclesIO(address: number, isWrite?: boolean): number;
};

/**
 * rp2040js's core still decodes and executes each instruction: only its helpers are replaced. Its
 * words are unsigned, which makes half of them floating-point numbers to a JavaScript engine. Here
 * they are signed, and the first 256 KiB of RAM are reached without the bus.
 */
function withFastHelpers(Stock: CoreClass): CoreClass {
  // Bundlers turn a module's constants into variables, which would be loaded at each use.
  const START = RAM_START;
  const BEYOND = ~0x3_ffff;

  return class extends Stock {
    readonly registers = new Int32Array(16);
    readonly #words = new Int32Array(this.rp2040.sram.buffer);
    readonly #halfwords = new Uint16Array(this.rp2040.sram.buffer);

    readUint16(address: number): number {
      const offset = address ^ START;
      if (offset & (BEYOND | 1)) return this.rp2040.readUint16(address);
      return this.#halfwords[offset >> 1] as number;
    }

    readUint32(address: number): number {
      const offset = address ^ START;
      if (offset & (BEYOND | 3)) return this.rp2040.readUint32(address) | 0;
      return this.#words[offset >> 2] as number;
    }

    writeUint32(address: number, value: number): void {
      const offset = address ^ START;
      if (offset & (BEYOND | 3)) this.rp2040.writeUint32(address, value);
      else this.#words[offset >> 2] = value;
    }

    override cyclesIO(address: number, isWrite?: boolean): number {
      return (address ^ START) & BEYOND ? super.cyclesIO(address, isWrite) : 1;
    }

    addUpdateFlags(left: number, right: number, carry = 0): number {
      const sum = (((left + right) | 0) + carry) | 0;
      this.N = sum < 0;
      this.Z = sum === 0;
      this.C = ((left & right) | ((left | right) & ~sum)) < 0;
      this.V = ((left ^ sum) & (right ^ sum)) < 0;
      return sum;
    }

    substractUpdateFlags(left: number, right: number, borrow = 0): number {
      return this.addUpdateFlags(left, ~right, 1 - borrow);
    }
  };
}

let FastCore: CoreClass | undefined;

/** rp2040js does not export the core's class, so it is taken from the core that is replaced. */
export function replaceCore(bus: RP2040): void {
  FastCore ??= withFastHelpers(bus.core.constructor as CoreClass);
  Object.assign(bus, { core: new FastCore(bus) });
}
