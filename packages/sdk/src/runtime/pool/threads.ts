/** Node's threads and the web's workers behind one interface. */

import { builtinModule } from "../builtin.js";

export interface Thread {
  post(message: unknown): void;
  /** Whether the thread keeps the process from exiting. */
  holdProcess(isHeld: boolean): void;
  stop(): Promise<unknown>;
}

export interface ThreadEvents {
  onMessage(message: unknown): void;
  /** May be called more than once. */
  onDeath(cause: unknown): void;
}

interface NodePort {
  postMessage(message: unknown): void;
  on(event: string, listener: (value: unknown) => void): void;
}

interface NodeWorker extends NodePort {
  ref(): void;
  unref(): void;
  terminate(): Promise<unknown>;
}

interface NodeModules {
  "node:os": { availableParallelism?(): number };
  "node:worker_threads": {
    Worker: new (source: string, options: object) => NodeWorker;
    parentPort: NodePort | null;
  };
}

const nodeModule = <Name extends keyof NodeModules>(name: Name) =>
  builtinModule(name) as NodeModules[Name] | undefined;

export function countCores(): number {
  const cores = nodeModule("node:os")?.availableParallelism?.();
  return cores || globalThis.navigator?.hardwareConcurrency || 1;
}

function wrapNodeWorker(worker: NodeWorker, { onMessage, onDeath }: ThreadEvents): Thread {
  let failure: unknown;
  worker.on("message", onMessage);
  worker.on("messageerror", onDeath);
  // Only "exit" is sure to come after the last message.
  worker.on("error", (error) => {
    failure = error;
  });
  worker.on("exit", (code) => onDeath(failure ?? new Error(`the worker exited with code ${code}`)));
  return {
    post: (message) => worker.postMessage(message),
    holdProcess: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  };
}

function startWebWorker(source: string, { onMessage, onDeath }: ThreadEvents): Thread {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  let worker: Worker;
  try {
    worker = new Worker(url);
  } catch (error) {
    URL.revokeObjectURL(url);
    throw error;
  }
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onmessageerror = () => onDeath(new Error("a worker's reply could not be read"));
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(new Error(event.message ?? "the worker did not start"));
  };
  return {
    post: (message) => worker.postMessage(message),
    holdProcess() {},
    async stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** Runs a script in a new thread. Where that is forbidden, it throws or reports a death. */
export function startThread(source: string, events: ThreadEvents): Thread {
  const node = nodeModule("node:worker_threads");
  if (!node) return startWebWorker(source, events);
  // Without execArgv, each worker would also run whatever the application preloads.
  return wrapNodeWorker(new node.Worker(source, { eval: true, execArgv: [] }), events);
}

/** The other end, inside the thread. Returns the function that posts to the parent. */
export function connectToParent(onMessage: (message: unknown) => void): (message: unknown) => void {
  const port = nodeModule("node:worker_threads")?.parentPort;
  if (port) {
    port.on("message", onMessage);
    return (message) => port.postMessage(message);
  }
  globalThis.onmessage = ({ data }) => onMessage(data);
  globalThis.onmessageerror = () => {
    throw new Error("a request to the worker could not be read");
  };
  return (message) => globalThis.postMessage(message);
}
