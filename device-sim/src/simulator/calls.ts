/** Calls in both directions between a page and its worker. */

import { SimulatorError } from "./errors.js";

type Methods = Record<string, (...args: never[]) => unknown>;

type Message =
  | { id: number; method: string; args: unknown[] }
  | { id: number; result: unknown }
  | { id: number; error: unknown }
  | { id: number; simulatorError: Pick<SimulatorError, "code" | "message" | "site"> };

interface Port {
  postMessage(message: Message): void;
  onmessage: ((event: MessageEvent<Message>) => unknown) | null;
}

export interface Connection {
  call(method: string, ...args: unknown[]): Promise<unknown>;
  /** Rejects every call, pending or to come. */
  end(reason: Error): void;
}

/** Cloning would keep only the message of a SimulatorError. */
function failure(id: number, error: unknown): Message {
  if (!(error instanceof SimulatorError)) return { id, error };
  const { code, message, site } = error;
  return { id, simulatorError: { code, message, site } };
}

/** Serves `methods` to the other end, and calls its methods. */
export function connect(port: Port, methods: Methods): Connection {
  const pending = new Map<
    number,
    { resolve(value: unknown): void; reject(error: unknown): void }
  >();
  let nextId = 0;
  let ended: Error | undefined;

  port.onmessage = async ({ data }) => {
    const { id } = data;
    if ("method" in data) {
      try {
        port.postMessage({ id, result: await methods[data.method]?.(...(data.args as never[])) });
      } catch (error) {
        port.postMessage(failure(id, error));
      }
      return;
    }
    const call = pending.get(id);
    pending.delete(id);
    if ("result" in data) return call?.resolve(data.result);
    if ("error" in data) return call?.reject(data.error);
    const { code, message, site } = data.simulatorError;
    call?.reject(new SimulatorError(code, message, site));
  };

  return {
    call: (method, ...args) =>
      new Promise((resolve, reject) => {
        if (ended) throw ended;
        const id = nextId++;
        port.postMessage({ id, method, args });
        pending.set(id, { resolve, reject });
      }),
    end(reason) {
      ended ??= reason;
      for (const { reject } of pending.values()) reject(reason);
      pending.clear();
    },
  };
}
