import { RP2040 } from "rp2040js";
import { fault, Violation } from "./errors.js";
import { FLASH_START, type Peripheral, RAM_START } from "./peripheral.js";

const RAM_BYTES = 264 * 1024;

interface Window {
  start: number;
  size: number;
  peripheral: Peripheral;
}

/**
 * rp2040js with another bus. Its own lets every access pass, and finds RAM only after a long
 * search. Here each access tries RAM first, in few enough steps to be inlined into the core.
 */
export class Bus extends RP2040 {
  readonly ram = new Uint32Array(this.sram.buffer);
  readonly #halfwords = new Uint16Array(this.sram.buffer);
  readonly #windows: Window[] = [];
  readonly #flash: DataView;
  /** Says why flash cannot be read, whenever it cannot. */
  flashGate: { obstacle: string | undefined } | undefined;

  constructor(flash: Uint8Array) {
    super();
    this.#flash = new DataView(flash.buffer);
  }

  /** Windows are searched in the order in which they were attached. */
  attach(peripheral: Peripheral, windows: readonly { start: number; size: number }[]): void {
    for (const { start, size } of windows) this.#windows.push({ start, size, peripheral });
  }

  /** The inherited one would fill 16 MB of flash that nothing uses. */
  override reset(): void {}

  override readUint32(address: number): number {
    const offset = (address - RAM_START) >>> 0;
    if (offset < RAM_BYTES && (offset & 3) === 0) return this.ram[offset >> 2] as number;
    return this.#read(address >>> 0, 4);
  }

  override readUint16(address: number): number {
    const offset = (address - RAM_START) >>> 0;
    if (offset < RAM_BYTES && (offset & 1) === 0) return this.#halfwords[offset >> 1] as number;
    return this.#read(address >>> 0, 2) & 0xffff;
  }

  override readUint8(address: number): number {
    const offset = (address - RAM_START) >>> 0;
    return offset < RAM_BYTES ? (this.sram[offset] as number) : this.#read(address >>> 0, 1);
  }

  override writeUint32(address: number, value: number): void {
    const offset = (address - RAM_START) >>> 0;
    if (offset < RAM_BYTES && (offset & 3) === 0) this.ram[offset >> 2] = value;
    else this.#write(address >>> 0, 4, value);
  }

  override writeUint16(address: number, value: number): void {
    const offset = (address - RAM_START) >>> 0;
    if (offset < RAM_BYTES && (offset & 1) === 0) this.#halfwords[offset >> 1] = value;
    else this.#write(address >>> 0, 2, value);
  }

  override writeUint8(address: number, value: number): void {
    const offset = (address - RAM_START) >>> 0;
    if (offset < RAM_BYTES) this.sram[offset] = value;
    else this.#write(address >>> 0, 1, value);
  }

  #read(address: number, size: number): number {
    try {
      if (address & (size - 1)) fault("unaligned read");
      if (!this.#isFlash(address)) return this.#peripheralAt(address, size).read(address);
      const obstacle = this.flashGate?.obstacle;
      if (obstacle) fault(obstacle);
      const offset = address - FLASH_START;
      if (size === 4) return this.#flash.getUint32(offset, true);
      return size === 2 ? this.#flash.getUint16(offset, true) : this.#flash.getUint8(offset);
    } catch (error) {
      throw located(error, address);
    }
  }

  #write(address: number, size: number, value: number): void {
    try {
      if (address & (size - 1)) fault("unaligned write");
      if (this.#isFlash(address)) fault("write to flash");
      this.#peripheralAt(address, size).write(address, value);
    } catch (error) {
      throw located(error, address);
    }
  }

  #isFlash(address: number): boolean {
    return (address - FLASH_START) >>> 0 < this.#flash.byteLength;
  }

  #peripheralAt(address: number, accessSize: number): Peripheral {
    for (const { start, size, peripheral } of this.#windows) {
      if (address < start || address >= start + size) continue;
      return accessSize === 4 ? peripheral : fault("a register takes only 32-bit accesses");
    }
    return fault("unmapped address");
  }
}

function located(error: unknown, address: number): unknown {
  if (error instanceof Violation) error.address ??= address;
  return error;
}
