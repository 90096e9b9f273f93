import { createEngine, ENGINE_LATENCIES } from "./accelerators/engine.js";
import { createPka, PKA_LATENCIES } from "./accelerators/pka.js";
import type { Setup } from "./options.js";
import type { Accelerator, SimulatorOptions } from "./types.js";

export const DEFAULT_LATENCIES = { engine: ENGINE_LATENCIES, pka: PKA_LATENCIES };

export function fitAccelerator(kind: Accelerator, options: SimulatorOptions): Setup["fit"] {
  const { engine, pka } = structuredClone(options.latencies ?? {});
  const { pkaRadixBits } = options;
  if (kind === "engine") return (chip) => createEngine(chip, engine);
  if (kind === "pka") return (chip) => createPka(chip, pka, pkaRadixBits);
  return undefined;
}
