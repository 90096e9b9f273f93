import { compareEpid } from "../epid.mjs";

export const title = "Warm calls on one thread, taking turns with mcl-wasm (fastest sample)";

export const run = () => compareEpid("fp256bn", 500);
