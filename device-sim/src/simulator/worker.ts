/** The worker's script. The page's end is in-worker.ts. */

import { connect } from "./calls.js";
import { checkOptions } from "./options.js";
import { startSimulator } from "./simulator.js";
import type { SimulatorOptions } from "./types.js";

const methods = {
  /** Adds the simulator's methods to those that are served, and returns their names. */
  start(options: SimulatorOptions & { image: Uint8Array }, isFlashSaved: boolean): string[] {
    const saveFlash = async (flash: Uint8Array) => void (await page.call("saveFlash", flash));
    const simulator = startSimulator(
      checkOptions(isFlashSaved ? { ...options, saveFlash } : options),
    );
    Object.assign(methods, simulator);
    return Object.keys(simulator);
  },
};

const page = connect(self, methods);
