import type { Writable } from "node:stream";
import type { Link } from "../link.js";
import type { LinkError } from "./errors.js";

/** What a process, a socket and a serial port have in common. */
export interface Channel {
  /** Waits as long as it takes. Undefined once the other end has closed. */
  read(): Promise<Uint8Array | undefined>;
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
  /** Says why the channel ended. */
  explainLoss(cause?: unknown): LinkError | Promise<LinkError>;
}

const SILENCE = new Uint8Array(0);
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The promise's value, or `otherwise` if it has none in time. */
export function within<T, U>(ms: number, promise: Promise<T>, otherwise: U): Promise<T | U> {
  return new Promise((resolve, reject) => {
    // Timers run before input is polled: what came while this process was busy still counts.
    const giveUp = () => setImmediate(resolve, otherwise);
    const timer = setTimeout(giveUp, Math.min(ms, LONGEST_TIMER_MS));
    promise.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

export function readerOf(chunks: AsyncIterable<Uint8Array>): Channel["read"] {
  const iterator = chunks[Symbol.asyncIterator]();
  return async () => (await iterator.next()).value;
}

export function writerOf(stream: Writable): Channel["write"] {
  // Each write reports its own error.
  stream.on("error", () => {});
  return (bytes) =>
    new Promise((resolve, reject) => {
      stream.write(bytes, (error) => (error ? reject(error) : resolve()));
    });
}

/** Reads only on demand, so a device that never stops talking cannot fill the host's memory. */
export function linkOver(channel: Channel): Link {
  /** A read that outlives its patience serves the next call. */
  let reading: Promise<Uint8Array | undefined> | undefined;
  let closing: Promise<void> | undefined;
  const fail = async (cause?: unknown): Promise<never> => {
    throw await channel.explainLoss(cause);
  };
  return {
    send: (bytes) => channel.write(bytes).catch(fail),
    async receive(patienceMs) {
      reading ??= channel.read();
      const bytes = await within(patienceMs, reading, SILENCE).catch(fail);
      if (bytes !== SILENCE) reading = undefined;
      return bytes ?? fail();
    },
    close() {
      closing ??= channel.close();
      return closing;
    },
  };
}
