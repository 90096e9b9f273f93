import type { Bus } from "./bus.js";
import { fault } from "./errors.js";
import type { Peripheral } from "./peripheral.js";
import { BAUD_RATE } from "./pico.js";
import { stockPeripheral, UART_BLOCK } from "./stock.js";

const UART_DR = UART_BLOCK.start + 0x00;
const UART_FR = UART_BLOCK.start + 0x18;
const FR_NOTHING_RECEIVED = 1 << 4;
const FR_ALL_SENT = 1 << 7;
const PIN_FUNCTION_UART = 2;
const BAUD_TOLERANCE = 0.02;

/** UART0 on a line that takes no time and loses nothing. rp2040js keeps its settings. */
export class Uart implements Peripheral {
  readonly #bus: Bus;
  readonly #settings: Peripheral;
  readonly #onIdlePoll: () => void;
  readonly #input: Uint8Array[] = [];
  #taken = 0;
  readonly output: number[] = [];
  /** Bytes read and written so far. */
  traffic = 0;

  /** `onIdlePoll` is called when the firmware reads the flags, and there is no input. */
  constructor(bus: Bus, onIdlePoll: () => void) {
    this.#bus = bus;
    this.#settings = stockPeripheral(bus, UART_BLOCK);
    this.#onIdlePoll = onIdlePoll;
  }

  get hasInput(): boolean {
    return this.#input.length > 0;
  }

  /** `bytes` becomes the UART's, and is wiped once read. */
  feed(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#input.push(bytes);
  }

  dropInput(): void {
    for (const chunk of this.#input.splice(0)) chunk.fill(0);
  }

  read(address: number): number {
    if (address === UART_DR) return this.#take();
    const value = this.#settings.read(address);
    if (address !== UART_FR) return value;
    if (this.hasInput) return FR_ALL_SENT;
    this.#onIdlePoll();
    return FR_ALL_SENT | FR_NOTHING_RECEIVED;
  }

  write(address: number, value: number): void {
    if (address === UART_DR) {
      this.#useLine();
      this.output.push(value & 0xff);
    } else {
      this.#settings.write(address, value);
    }
  }

  #take(): number {
    this.#useLine();
    const chunk = this.#input[0] ?? fault("the UART has received nothing to read");
    const byte = chunk[this.#taken++] as number;
    if (this.#taken === chunk.length) {
      this.#input.shift()?.fill(0);
      this.#taken = 0;
    }
    return byte;
  }

  #useLine(): void {
    const { uart, gpio, clocks } = this.#bus;
    const [port] = uart;
    const isOn = port?.enabled && port.txEnabled && port.rxEnabled && port.wordLength === 8;
    const isInTime = isOn && Math.abs(port.baudRate / BAUD_RATE - 1) <= BAUD_TOLERANCE;
    const isWired = gpio.slice(0, 2).every((pin) => pin.functionSelect === PIN_FUNCTION_UART);
    if (!isInTime || !isWired || clocks.periFreq === 0) {
      fault(`the UART is not set up for ${BAUD_RATE} baud and 8 bits on pins 0 and 1`);
    }
    this.traffic++;
  }
}
