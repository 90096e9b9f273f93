import { compareDaa } from "../daa.mjs";

export const title =
  "ECC-DAA: warm calls on one thread, taking turns with mcl-wasm (fastest sample)";
export const notes =
  "Targets: verify at 2.5x or more, and in a batch of 64 at 0.50 of one verification or less.";

export const run = () => compareDaa("fp256bn", 400);
