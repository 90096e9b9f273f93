import type { Board } from "./board.js";
import { Bus } from "./bus.js";
import { fault } from "./errors.js";
import { FLASH_PORT_WINDOWS, FlashPort } from "./flash-port.js";
import { createRingOscillator, ROSC_RANDOMBIT } from "./noise.js";
import { attachStock, UART_BLOCK } from "./stock.js";
import { createTimer, TIMER_WINDOWS } from "./timer.js";
import { Uart } from "./uart.js";

interface Hooks {
  skip(cycles: number): void;
  onIdlePoll(): void;
}

/** Makes the chip, with every model on its bus. */
export function wire(board: Board, { skip, onIdlePoll }: Hooks) {
  const bus = new Bus(board.nor.bytes);
  const now = () => board.elapsed + bus.core.cycles;

  // rp2040js only logs what it does not know, and carries on.
  const refuse = (component: string, message: string) =>
    fault(component === "CortexM0Core" ? "unknown instruction" : message);
  bus.logger = { debug() {}, info() {}, warn: refuse, error: refuse };
  bus.onBreak = (code) => fault(`BKPT or UDF ${code}`);

  const accelerator = board.fit?.({
    now,
    fault,
    ram: new Uint32Array(bus.sram.buffer),
    flash: new Uint32Array(board.nor.bytes.buffer),
    isHung: () => board.operationsUntil["hung-engine"] <= 0,
    isFailing: () => board.operationsUntil["engine-error"] <= 0,
    record: (operation, cycles) => board.onAcceleratorOperation(operation, cycles),
  });
  if (accelerator) bus.attach(accelerator, accelerator.windows);

  const uart = new Uart(bus, onIdlePoll);
  bus.attach(uart, [UART_BLOCK]);
  const flashPort = new FlashPort(board.nor, { now, skip });
  bus.attach(flashPort, FLASH_PORT_WINDOWS);
  bus.flashGate = flashPort;
  const oscillator = createRingOscillator(board.noise, () => board.isEntropyStuck);
  bus.attach(oscillator, [{ start: ROSC_RANDOMBIT, size: 4 }]);
  bus.attach(createTimer(bus, now), TIMER_WINDOWS);
  attachStock(bus);
  return { bus, uart, accelerator };
}
