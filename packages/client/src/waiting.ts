/** Timers that a signal cuts short, and calls that take turns. */

/** Beyond it, a timer would fire at once. */
export const MAX_TIMER_SECONDS = 2_000_000;

/** Ends early, and without an error, if the signal aborts. */
export function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, 1000 * seconds);
    if (signal?.aborted) end();
    else signal?.addEventListener("abort", end);
  });
}

/** Gives `action` a signal that also aborts after `seconds`. */
export async function withDeadline<Value>(
  seconds: number | undefined,
  signal: AbortSignal | undefined,
  action: (signal: AbortSignal | undefined) => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  if (seconds === undefined) return action(signal);
  const controller = new AbortController();
  const passOn = () => controller.abort(signal?.reason);
  const expire = () => controller.abort(new Error(`timed out after ${seconds} s`));
  const timer = setTimeout(expire, 1000 * Math.min(seconds, MAX_TIMER_SECONDS));
  signal?.addEventListener("abort", passOn);
  try {
    return await action(controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", passOn);
  }
}

/** Runs actions one at a time, in the order they came. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Value>(action: () => Promise<Value>): Promise<Value> {
    const turn = this.#last.then(action);
    this.#last = turn.catch(() => {});
    return turn;
  }
}
