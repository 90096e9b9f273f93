import { readSync, type Stats } from "node:fs";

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

/** Reads until `target` is full or the input ends. */
function fill(descriptor: number, target: Uint8Array): number {
  let size = 0;
  for (let count = -1; count !== 0 && size < target.length; size += count) {
    count = readSome(descriptor, target.subarray(size));
  }
  return size;
}

/**
 * Reads a file, pipe or device to its end. `limitOf` sees the start of it. As soon as the input is
 * known to pass that limit, the limit is returned instead. Outgrown buffers are wiped.
 */
export function readBounded(
  descriptor: number,
  stats: Stats,
  limitOf: (start: Uint8Array) => number,
): Uint8Array | number {
  let buffer = new Uint8Array(FIRST_CAPACITY);
  let size = fill(descriptor, buffer);
  const limit = limitOf(buffer.subarray(0, size));
  while (Math.max(size, stats.size) <= limit) {
    if (size < buffer.length) return buffer.subarray(0, size);
    const larger = new Uint8Array(Math.min(Math.max(2 * size, stats.size), limit) + 1);
    larger.set(buffer);
    buffer.fill(0);
    buffer = larger;
    size += fill(descriptor, buffer.subarray(size));
  }
  buffer.fill(0, 0, size);
  return limit;
}
