import { readSync, type Stats } from "node:fs";

/** A key fits the first buffer even from a pipe, so growing leaves no copy of one behind. */
const FIRST_CAPACITY = 64 * 1024;
const RETRY_MILLISECONDS = 5;

function readSome(descriptor: number, target: Uint8Array): number {
  for (;;) {
    try {
      return readSync(descriptor, target);
    } catch (error) {
      // Standard input may have been left non-blocking by whoever shares it.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/** Reads a file, pipe or device to its end, or returns undefined as soon as it passes `limit`. */
export function readBounded(
  descriptor: number,
  stats: Stats,
  limit: number,
): Uint8Array | undefined {
  if (stats.size > limit) return undefined;
  let buffer = new Uint8Array(Math.min(Math.max(stats.size, FIRST_CAPACITY), limit) + 1);
  let size = 0;
  for (;;) {
    const count = readSome(descriptor, buffer.subarray(size));
    if (count === 0) return buffer.subarray(0, size);
    size += count;
    if (size > limit) return undefined;
    if (size === buffer.length) {
      const larger = new Uint8Array(Math.min(2 * size, limit + 1));
      larger.set(buffer);
      buffer = larger;
    }
  }
}
