import type { Bus } from "./bus.js";
import { fault } from "./errors.js";
import type { Peripheral } from "./peripheral.js";
import { checkOutOfReset } from "./stock.js";

const TIMER_RAW_HIGH = 0x4005_4024;
const TIMER_RAW_LOW = 0x4005_4028;
const TIMER_RESET = 1 << 21;
const WATCHDOG_TICK = 0x4005_802c;
const TICK_DIVIDER = 0x1ff;
const TICK_ENABLE = 1 << 9;

export const TIMER_WINDOWS = [
  { start: TIMER_RAW_HIGH, size: 8 },
  { start: WATCHDOG_TICK, size: 4 },
];

/**
 * The timer's count, worked out from the cycles when it is read, so that no clock need tick with
 * each instruction. It follows the clocks' settings: wrong ones give the wrong time.
 */
export function createTimer(bus: Bus, now: () => number): Peripheral {
  const powerOn = now();
  let tick = 0;
  return {
    read(address) {
      if (address === WATCHDOG_TICK) return tick;
      checkOutOfReset(bus, TIMER_RESET);
      const divider = tick & TICK_ENABLE ? tick & TICK_DIVIDER : 0;
      if (divider === 0) fault("the timer has no tick");
      const { sysFreq, refFreq } = bus.clocks;
      const count = Math.floor((now() - powerOn) / ((divider * sysFreq) / refFreq));
      return (address === TIMER_RAW_LOW ? count : count / 2 ** 32) >>> 0;
    },
    write(address, value) {
      if (address !== WATCHDOG_TICK) fault("the timer's count is read-only");
      tick = value;
    },
  };
}
