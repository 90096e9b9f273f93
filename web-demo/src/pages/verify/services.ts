import { Service } from "../../workers/service.js";
import type { VerifyWorker } from "./verify.worker.js";
import workerUrl from "./verify.worker.js?worker&url";

/** The fields have a worker of their own, so that they answer during a long verification. */
export const fieldWorker = new Service<VerifyWorker>(workerUrl);
export const taskWorker = new Service<VerifyWorker>(workerUrl);

/** Frees all that they hold, which long lists make large. */
export function stopWorkers(): void {
  fieldWorker.stop();
  taskWorker.stop();
}
