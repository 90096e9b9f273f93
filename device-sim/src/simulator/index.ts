import { withImage } from "./images.js";
import { checkOptions } from "./options.js";
import { startSimulator } from "./simulator.js";
import type { Simulator, SimulatorOptions } from "./types.js";

export { type FaultSite, SimulatorError, type SimulatorErrorCode } from "./errors.js";
export { createSimulatorInWorker } from "./in-worker.js";
export { STORAGE_BYTES } from "./pico.js";
export { curveOfFlash } from "./stored-curve.js";
export type * from "./types.js";

/** A simulated Pico in this thread, with its power on. */
export async function createSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  return withImage(options, (complete) => startSimulator(checkOptions(complete)));
}
