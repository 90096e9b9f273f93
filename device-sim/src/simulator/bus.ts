import { RP2040 } from "rp2040js";
import { replaceCore } from "./core.js";
import { fault, Violation } from "./errors.js";
import { FLASH_START, type Peripheral, RAM_START } from "./peripheral.js";
import { FLASH_BYTES } from "./pico.js";

type Size = 1 | 2 | 4;

interface Window {
  start: number;
  size: number;
}

/** rp2040js with a strict bus in place of its own, which lets every access pass. */
export class Bus extends RP2040 {
  readonly #windows: (Window & { peripheral: Peripheral })[] = [];
  readonly #flash: DataView;
  /** Says why flash cannot be read, whenever it cannot. */
  flashGate: { obstacle: string | undefined } | undefined;

  constructor(flash: Uint8Array) {
    super();
    replaceCore(this);
    this.#flash = new DataView(flash.buffer);
  }

  /** Windows are searched in the order in which they were attached. */
  attach(peripheral: Peripheral, windows: readonly Window[]): void {
    for (const { start, size } of windows) this.#windows.push({ start, size, peripheral });
  }

  /** The inherited one would fill 16 MB of flash that nothing uses. */
  override reset(): void {}

  override readUint8(address: number): number {
    return this.#read(address >>> 0, 1);
  }

  override readUint16(address: number): number {
    return this.#read(address >>> 0, 2);
  }

  override readUint32(address: number): number {
    return this.#read(address >>> 0, 4);
  }

  override writeUint8(address: number, value: number): void {
    this.#write(address >>> 0, 1, value);
  }

  override writeUint16(address: number, value: number): void {
    this.#write(address >>> 0, 2, value);
  }

  override writeUint32(address: number, value: number): void {
    this.#write(address >>> 0, 4, value);
  }

  #read(address: number, size: Size): number {
    try {
      if (address & (size - 1)) fault("unaligned read");
      if (this.#isRam(address)) return load(this.sramView, address - RAM_START, size);
      if (!this.#isFlash(address)) return this.#peripheralAt(address, size).read(address);
      if (this.flashGate?.obstacle) fault(this.flashGate.obstacle);
      return load(this.#flash, address - FLASH_START, size);
    } catch (error) {
      throw located(error, address);
    }
  }

  #write(address: number, size: Size, value: number): void {
    try {
      if (address & (size - 1)) fault("unaligned write");
      if (this.#isRam(address)) store(this.sramView, address - RAM_START, size, value);
      else if (this.#isFlash(address)) fault("write to flash");
      else this.#peripheralAt(address, size).write(address, value >>> 0);
    } catch (error) {
      throw located(error, address);
    }
  }

  #isRam(address: number): boolean {
    return address >= RAM_START && address < RAM_START + this.sram.length;
  }

  #isFlash(address: number): boolean {
    return address >= FLASH_START && address < FLASH_START + FLASH_BYTES;
  }

  #peripheralAt(address: number, accessSize: Size): Peripheral {
    for (const { start, size, peripheral } of this.#windows) {
      if (address < start || address >= start + size) continue;
      return accessSize === 4 ? peripheral : fault("a register takes only 32-bit accesses");
    }
    return fault("unmapped address");
  }
}

function load(memory: DataView, offset: number, size: Size): number {
  if (size === 1) return memory.getUint8(offset);
  return size === 2 ? memory.getUint16(offset, true) : memory.getUint32(offset, true);
}

function store(memory: DataView, offset: number, size: Size, value: number): void {
  if (size === 1) memory.setUint8(offset, value);
  else if (size === 2) memory.setUint16(offset, value, true);
  else memory.setUint32(offset, value, true);
}

function located(error: unknown, address: number): unknown {
  if (error instanceof Violation) error.address ??= address;
  return error;
}
