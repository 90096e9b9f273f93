import type { Remote } from "comlink";
import { Service } from "../../workers/service.js";
import type { VerifyWorker } from "./verify.worker.js";
import workerUrl from "./verify.worker.js?worker&url";

/** The fields have a worker of their own, so that they answer during a long verification. */
export const fieldWorker = new Service<VerifyWorker>(workerUrl);
export const taskWorker = new Service<VerifyWorker>(workerUrl);

/** A call into WebAssembly cannot be interrupted, so an abort ends the worker. */
export async function work<Result>(
  service: Service<VerifyWorker>,
  signal: AbortSignal,
  use: (worker: Remote<VerifyWorker>) => Promise<Result>,
): Promise<Result> {
  const stop = () => service.stop();
  signal.addEventListener("abort", stop);
  try {
    return await service.call(use, signal);
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

/** Frees all that they hold, which long lists make large. */
export function stopWorkers(): void {
  fieldWorker.stop();
  taskWorker.stop();
}
