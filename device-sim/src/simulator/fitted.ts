import { createEngine, ENGINE_LATENCIES } from "./accelerators/engine.js";
import { createPka, PKA_LATENCIES } from "./accelerators/pka.js";
import type { AcceleratorChip, AcceleratorModel } from "./peripheral.js";
import type { Accelerator, SimulatorOptions } from "./types.js";

/** Makes an accelerator's model, at each power-on. */
export type Fit = (chip: AcceleratorChip) => AcceleratorModel;

export const DEFAULT_LATENCIES = { engine: ENGINE_LATENCIES, pka: PKA_LATENCIES };

export function fitAccelerator(kind: Accelerator, options: SimulatorOptions): Fit | undefined {
  const { engine, pka } = structuredClone(options.latencies ?? {});
  const { pkaRadixBits } = options;
  if (kind === "engine") return (chip) => createEngine(chip, engine);
  if (kind === "pka") return (chip) => createPka(chip, pka, pkaRadixBits);
  return undefined;
}
