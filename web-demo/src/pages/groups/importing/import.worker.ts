import { serve } from "../../../workers/serve.js";
import { checkGroup } from "./checking.js";
import { sortFiles } from "./sorting.js";

const worker = { checkGroup, sortFiles };

export type ImportWorker = typeof worker;
serve(worker);
