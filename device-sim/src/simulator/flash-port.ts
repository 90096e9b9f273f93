import { fault } from "./errors.js";
import type { SerialNor } from "./nor.js";
import type { Peripheral } from "./peripheral.js";
import { CYCLES_PER_MS } from "./pico.js";

const XIP_FLUSH = 0x1400_0004;
const SSI = 0x1800_0000;
const SSI_CTRLR0 = SSI + 0x00;
const SSI_CTRLR1 = SSI + 0x04;
const SSI_SSIENR = SSI + 0x08;
const SSI_SER = SSI + 0x10;
const SSI_BAUDR = SSI + 0x14;
const SSI_SR = SSI + 0x28;
const SSI_DR0 = SSI + 0x60;
const SSI_SPI_CTRLR0 = SSI + 0xf4;
const QSPI_SS_CTRL = 0x4001_800c;

const CTRLR0_BYTES_BOTH_WAYS = 0x0007_0000;
const CTRLR0_WORD_READS = 0x001f_0300;
const SPI_CTRLR0_SERIAL_READ = 0x0300_0218;
const SR_BUSY = 1 << 0;
const SR_CAN_SEND = 1 << 1;
const SR_ALL_SENT = 1 << 2;
const SR_HAS_RECEIVED = 1 << 3;
const SS_FROM_SSI = 0 << 8;
const SS_FORCED_LOW = 2 << 8;
const SS_FORCED_HIGH = 3 << 8;

const FIFO_DEPTH = 16;
/** The next even divider down would clock the chip at 62.5 MHz, too fast for serial reads. */
const LEAST_DIVIDER = 4;

export const FLASH_PORT_WINDOWS = [
  { start: XIP_FLUSH, size: 4 },
  { start: SSI, size: 0x100 },
  { start: QSPI_SS_CTRL, size: 4 },
];

export interface Time {
  now(): number;
  /** Lets cycles pass without running the instructions that would only fill them. */
  skip(cycles: number): void;
}

/** All that lies between the bus and the NOR chip: the SSI, chip select, and the XIP cache. */
export class FlashPort implements Peripheral {
  /** Why flash cannot be read as memory at present. */
  obstacle: string | undefined;
  readonly #nor: SerialNor;
  readonly #time: Time;
  /** As the boot ROM leaves them. */
  readonly #settings = new Map([
    [SSI_CTRLR0, CTRLR0_BYTES_BOTH_WAYS],
    [SSI_CTRLR1, 0],
    [SSI_SER, 1],
    [SSI_BAUDR, 6],
    [SSI_SPI_CTRLR0, 0],
  ]);
  #isEnabled = true;
  #chipSelect = SS_FROM_SSI;
  #received: { byte: number; arrives: number }[] = [];
  #changesAtFlush: number;

  constructor(nor: SerialNor, time: Time) {
    this.#nor = nor;
    this.#time = time;
    this.#changesAtFlush = nor.changes;
    this.obstacle = this.#findObstacle();
  }

  read(address: number): number {
    const now = this.#time.now();
    const hasReceived = (this.#received[0]?.arrives ?? Infinity) <= now;
    switch (address) {
      case SSI_SR: {
        const activity = this.#idleFrom() > now ? SR_BUSY : SR_ALL_SENT;
        return SR_CAN_SEND | activity | (hasReceived ? SR_HAS_RECEIVED : 0);
      }
      case SSI_DR0:
        if (!hasReceived) fault("the SSI has received nothing to read");
        return this.#received.shift()?.byte ?? 0;
      case SSI_SSIENR:
        return Number(this.#isEnabled);
      case QSPI_SS_CTRL:
        return this.#chipSelect;
      case XIP_FLUSH:
        return 0;
      default:
        return this.#setting(address);
    }
  }

  write(address: number, value: number): void {
    if (address === SSI_DR0) {
      this.#transfer(value & 0xff);
    } else if (address === QSPI_SS_CTRL) {
      this.#driveChipSelect(value);
    } else if (address === SSI_SSIENR) {
      this.#isEnabled = (value & 1) === 1;
      if (!this.#isEnabled) this.#received = [];
    } else if (address === XIP_FLUSH) {
      if (value & 1) this.#changesAtFlush = this.#nor.changes;
    } else {
      this.#setting(address);
      if (this.#isEnabled) fault("the SSI takes no setting while it is enabled");
      this.#settings.set(address, value);
    }
    this.obstacle = this.#findObstacle();
  }

  #setting(address: number): number {
    return this.#settings.get(address) ?? fault("this access to the SSI is not modelled");
  }

  #idleFrom(): number {
    return this.#received.at(-1)?.arrives ?? 0;
  }

  #runsAs(ctrlr0: number): boolean {
    const divider = this.#setting(SSI_BAUDR);
    const isClocked = divider >= LEAST_DIVIDER && divider % 2 === 0;
    const isOn = this.#isEnabled && this.#setting(SSI_SER) === 1;
    return isOn && isClocked && this.#setting(SSI_CTRLR0) === ctrlr0;
  }

  #transfer(byte: number): void {
    if (!this.#runsAs(CTRLR0_BYTES_BOTH_WAYS)) fault("the SSI is not set up to exchange bytes");
    // Left to itself, the SSI would end the command whenever its FIFO ran empty.
    if (this.#chipSelect !== SS_FORCED_LOW) fault("chip select is not held low for this byte");
    if (this.#received.length === FIFO_DEPTH) fault("the SSI's receive FIFO overflows");
    const now = this.#time.now();
    const arrives = Math.max(now, this.#idleFrom()) + 8 * this.#setting(SSI_BAUDR);
    this.#received.push({ byte: this.#nor.exchange(byte, now), arrives });
  }

  #driveChipSelect(value: number): void {
    if (![SS_FROM_SSI, SS_FORCED_LOW, SS_FORCED_HIGH].includes(value)) {
      fault("this setting of chip select is not modelled");
    }
    const now = this.#time.now();
    if (this.#chipSelect === SS_FORCED_LOW && value !== SS_FORCED_LOW) {
      if (this.#idleFrom() > now) fault("chip select rises in the middle of a byte");
      // Only a poll gets this far with a busy chip. One poll a millisecond proves as much as many.
      const busyCycles = this.#nor.busyCycles(now);
      this.#nor.deselect(now);
      this.#time.skip(Math.min(busyCycles, CYCLES_PER_MS));
    }
    this.#chipSelect = value;
  }

  #findObstacle(): string | undefined {
    const isInXipMode =
      this.#runsAs(CTRLR0_WORD_READS) &&
      this.#setting(SSI_SPI_CTRLR0) === SPI_CTRLR0_SERIAL_READ &&
      this.#setting(SSI_CTRLR1) === 0 &&
      this.#chipSelect === SS_FROM_SSI;
    if (!isInXipMode) return "flash is read while out of XIP mode";
    if (this.#nor.busyCycles(this.#time.now()) > 0) return "flash is read while the chip is busy";
    if (this.#changesAtFlush !== this.#nor.changes) return "flash is read through a stale cache";
    return undefined;
  }
}
