import type { Signal } from "./types.js";

interface Watch {
  readonly callbacks: Set<() => void>;
  readonly listener: () => void;
}

/** One listener serves all calls that share a signal, because Node warns of a leak beyond ten. */
const watches = new WeakMap<Signal, Watch>();

function startWatch(signal: Signal): Watch {
  const callbacks = new Set<() => void>();
  const listener = () => {
    for (const callback of callbacks) callback();
  };
  signal.addEventListener("abort", listener);
  watches.set(signal, { callbacks, listener });
  return { callbacks, listener };
}

/** Calls back if the signal aborts from now on. Returns the function that stops watching. */
export function onAbort(signal: Signal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const { callbacks, listener } = watches.get(signal) ?? startWatch(signal);
  callbacks.add(callback);
  return () => {
    if (!callbacks.delete(callback) || callbacks.size > 0) return;
    signal.removeEventListener("abort", listener);
    watches.delete(signal);
  };
}

/** Throws unless `value` is absent, or a signal that has not aborted. */
export function checkSignal(value: Signal | undefined): void {
  if (value === undefined) return;
  if (typeof value?.addEventListener !== "function") {
    throw new TypeError("signal must be an AbortSignal, such as controller.signal");
  }
  if (value.aborted) throw value.reason;
}
