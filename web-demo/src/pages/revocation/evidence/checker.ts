import type { Remote } from "comlink";
import { blaming } from "../../../lib/problem.js";
import { Service } from "../../../workers/service.js";
import type { EvidenceWorker } from "./evidence.worker.js";
import workerUrl from "./evidence.worker.js?worker&url";

const service = new Service<EvidenceWorker>(workerUrl);

/** An error of the SDK is put down to `field`. */
export function check<Result>(
  { signal }: { signal: AbortSignal },
  field: string,
  use: (worker: Remote<EvidenceWorker>) => Promise<Result>,
): Promise<Result> {
  return service.call(use, signal).catch(blaming(field));
}
