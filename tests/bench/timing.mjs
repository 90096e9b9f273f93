/**
 * Keeps the fastest sample of each contender, in milliseconds. On a shared machine a median
 * flatters whichever call is shorter, because it is interrupted less often.
 */
export class Stopwatch {
  fastest = {};

  record(name, milliseconds) {
    this.fastest[name] = Math.min(this.fastest[name] ?? Number.POSITIVE_INFINITY, milliseconds);
  }

  /** Takes one sample, and returns the result of `operation`. */
  time(name, operation) {
    const start = performance.now();
    const result = operation();
    this.record(name, performance.now() - start);
    return result;
  }
}

export const formatTime = (milliseconds) => `${Number(milliseconds.toPrecision(3))} ms`;

export function comparison(operation, ours, theirs) {
  return {
    operation,
    anonattest: formatTime(ours),
    "mcl-wasm": formatTime(theirs),
    "speed-up": `${(theirs / ours).toFixed(2)}x`,
  };
}
