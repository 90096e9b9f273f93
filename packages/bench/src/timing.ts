/** Timing a call on a device of unknown speed, with a clock of unknown coarseness. */

import type { Timing } from "./report.js";

/** Milliseconds since some moment. */
export type Clock = () => number;

export interface Method {
  warmUpMs: number;
  /** The least length of a batch, in time and in steps of the clock. */
  batchMs: number;
  batchSteps: number;
  batches: number;
  /** After this, an operation begins no further batch. */
  operationMs: number;
  /** After this, a run begins no further operation. */
  runMs: number;
}

export const METHODS = {
  full: {
    warmUpMs: 120,
    batchMs: 25,
    batchSteps: 20,
    batches: 11,
    operationMs: 2000,
    runMs: 180_000,
  },
  quick: { warmUpMs: 10, batchMs: 3, batchSteps: 5, batches: 5, operationMs: 500, runMs: 60_000 },
} satisfies Record<string, Method>;

function quantile(sorted: readonly number[], share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] as number;
  const above = sorted[Math.ceil(position)] as number;
  return below + (above - below) * (position % 1);
}

const ascending = (values: readonly number[]) => values.toSorted((a, b) => a - b);

const STEPS_SEEN = 5;
/** Far more readings than fit in the coarsest browser's step, which is 100 ms. */
const MOST_READINGS = 50_000_000;

/** The clock's usual step. Browsers coarsen it, to between 5 µs and 100 ms. */
export function stepOf(now: Clock): number {
  const steps = Array.from({ length: STEPS_SEEN }, () => {
    const start = now();
    for (let reading = 0; reading < MOST_READINGS; reading++) {
      const step = now() - start;
      if (step > 0) return step;
    }
    throw new Error("this runtime's clock stands still while code runs, so nothing can be timed");
  });
  return quantile(ascending(steps), 0.5);
}

/** One call or more, until `leastMs` have passed. Only a call that gives a promise is awaited. */
async function repeat<Value>(call: () => Value | Promise<Value>, leastMs: number, now: Clock) {
  const start = now();
  for (let calls = 1; ; calls++) {
    const outcome = call();
    const last = outcome instanceof Promise ? await outcome : outcome;
    const elapsed = now() - start;
    if (elapsed >= leastMs) return { calls, elapsed, last: last as Value };
  }
}

/** Also gives what the last call returned, to be checked. */
export async function time<Value>(
  call: () => Value | Promise<Value>,
  { method, now, stepMs }: { method: Method; now: Clock; stepMs: number },
): Promise<{ timing: Timing; last: Value }> {
  let { last } = await repeat(call, method.warmUpMs, now);
  const batchMs = Math.max(method.batchMs, method.batchSteps * stepMs);
  const deadline = now() + method.operationMs;
  const means = [];
  let calls = 0;
  do {
    const batch = await repeat(call, batchMs, now);
    means.push(batch.elapsed / batch.calls);
    calls += batch.calls;
    last = batch.last;
  } while (means.length < method.batches && now() < deadline);

  const sorted = ascending(means);
  const timing = {
    medianMs: quantile(sorted, 0.5),
    lowerQuartileMs: quantile(sorted, 0.25),
    upperQuartileMs: quantile(sorted, 0.75),
    batches: means.length,
    calls,
  };
  return { timing, last };
}
