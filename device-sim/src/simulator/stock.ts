/** The peripherals that are rp2040js's own. The rest of its peripherals are left unmapped. */

import type { Bus } from "./bus.js";
import { fault } from "./errors.js";
import type { Peripheral } from "./peripheral.js";

/** With its aliases, which toggle, set and clear bits. */
const BLOCK_BYTES = 0x4000;
const RESETS = 0x4000_c000;
const ALL_RESETS = 0x01ff_ffff;
const VTOR = 0xe000_ed08;

interface Block {
  start: number;
  /** Its bit in RESETS. */
  reset?: number;
}

const BLOCKS = {
  clocks: { start: 0x4000_8000 },
  resets: { start: RESETS },
  pins: { start: 0x4001_4000, reset: 1 << 5 },
  crystal: { start: 0x4002_4000 },
  pll: { start: 0x4002_8000, reset: 1 << 12 },
} satisfies Record<string, Block>;

export const UART_BLOCK = { start: 0x4003_4000, size: BLOCK_BYTES, reset: 1 << 22 };

export function checkOutOfReset(bus: Bus, reset: number): void {
  if (bus.findPeripheral(RESETS).readUint32(0) & reset) fault("the block is held in reset");
}

export function stockPeripheral(bus: Bus, { start, reset = 0 }: Block): Peripheral {
  const block = bus.findPeripheral(start);
  return {
    read(address) {
      checkOutOfReset(bus, reset);
      return block.readUint32(address - start) >>> 0;
    },
    write(address, value) {
      checkOutOfReset(bus, reset);
      block.writeUint32Atomic(address & 0xfff, value, (address - start) >> 12);
    },
  };
}

export function attachStock(bus: Bus): void {
  bus.findPeripheral(RESETS).writeUint32(0, ALL_RESETS);
  for (const block of Object.values(BLOCKS)) {
    bus.attach(stockPeripheral(bus, block), [{ start: block.start, size: BLOCK_BYTES }]);
  }
  const vectorTable: Peripheral = {
    read: () => bus.core.VTOR,
    write: (address, value) => bus.ppb.writeUint32(address & 0xfff, value),
  };
  bus.attach(vectorTable, [{ start: VTOR, size: 4 }]);
}
