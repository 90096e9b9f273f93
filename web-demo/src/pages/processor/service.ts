import { Service } from "../../workers/service.js";
import workerUrl from "./processor.worker.js?worker&url";
import type { Workbench } from "./work/workbench.js";

export const processorWorker = new Service<Workbench>(workerUrl);

/** For an answer of the worker, which never changes. */
export const LOCAL_QUERY = { staleTime: Infinity };
