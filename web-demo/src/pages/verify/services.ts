import type { Remote } from "comlink";
import { Service } from "../../workers/service.js";
import type { VerifyWorker } from "./verify.worker.js";
import workerUrl from "./verify.worker.js?worker&url";

/** The fields have a worker of their own, so that they answer during a long verification. */
export const fieldWorker = new Service<VerifyWorker>(workerUrl);
const taskWorker = new Service<VerifyWorker>(workerUrl);

/** A call into WebAssembly cannot be interrupted, so an abort ends the worker. */
export async function work<Result>(
  signal: AbortSignal,
  use: (worker: Remote<VerifyWorker>) => Promise<Result>,
): Promise<Result> {
  const stop = () => taskWorker.stop();
  signal.addEventListener("abort", stop);
  try {
    return await taskWorker.call(use, signal);
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

/** Frees what long lists made the workers take. */
export function stopWorkers(): void {
  fieldWorker.stop();
  taskWorker.stop();
}
