import { Service } from "../../../workers/service.js";
import type { ImportWorker } from "./import.worker.js";
import workerUrl from "./import.worker.js?worker&url";

export const importer = new Service<ImportWorker>(workerUrl);
