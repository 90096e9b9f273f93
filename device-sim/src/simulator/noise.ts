import { fault } from "./errors.js";
import type { Peripheral } from "./peripheral.js";

/** Each call gives 32 random bits. */
export type Noise = () => number;

/** Throws where the runtime has no secure generator: there is no fallback. */
export function systemNoise(): Noise {
  return () => crypto.getRandomValues(new Uint32Array(1))[0] as number;
}

/** A counter through an integer hash. It is evenly spread, and no secret at all. */
export function seededNoise(seed: number): Noise {
  const scramble = (word: number) => {
    const once = Math.imul(word ^ (word >>> 16), 0x85eb_ca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2_ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let counter = scramble(seed);
  return () => scramble(++counter);
}

export const ROSC_RANDOMBIT = 0x4006_001c;

/** The ring oscillator's random bit. Unlike the real one, it is as good as `noise`. */
export function createRingOscillator(noise: Noise, isStuck: () => boolean): Peripheral {
  let bits = 0;
  let bitsLeft = 0;
  return {
    read() {
      if (isStuck()) return 1;
      if (bitsLeft === 0) [bits, bitsLeft] = [noise(), 32];
      return (bits >>> --bitsLeft) & 1;
    },
    write: () => fault("the ring oscillator's bit is read-only"),
  };
}
