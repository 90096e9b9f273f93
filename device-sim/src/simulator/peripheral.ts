/** What a memory-mapped model sees of the chip around it. */
export interface Chip {
  /** The cycle at which the current instruction began. */
  now(): number;
  /** All of RAM: `ram[i]` is the word at `RAM_START + 4 * i`. */
  readonly ram: Uint32Array;
  /** All of flash, likewise from `FLASH_START`. Only to be read. */
  readonly flash: Uint32Array;
  /** Stops the device. The address being accessed and the PC are added to `reason`. */
  fault(reason: string): never;
}

export interface AcceleratorChip extends Chip {
  /** While this is true, no operation may finish. */
  isHung(): boolean;
  /** While this is true, an operation that finishes reports an error. */
  isFailing(): boolean;
  /** Counts an operation that has just started, and will take `cycles`. */
  record(operation: string, cycles: number): void;
}

/**
 * A model is made anew at each power-on. Nothing calls it between accesses, so it catches up with
 * `now()` when it is accessed. The bus lets only aligned 32-bit accesses through.
 */
export interface Peripheral {
  /** Addresses are absolute, and values unsigned. */
  read(address: number): number;
  write(address: number, value: number): void;
}

export interface AcceleratorModel extends Peripheral {
  /** The addresses at which it answers. Others are unmapped. */
  readonly windows: readonly { start: number; size: number }[];
  /** Every word in which it may hold an operand or a result. */
  operandMemory(): Uint32Array;
}

export const FLASH_START = 0x1000_0000;
export const RAM_START = 0x2000_0000;
