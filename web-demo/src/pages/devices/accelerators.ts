import type { Curve } from "@anonattest/api";
import type { Accelerator } from "@anonattest/device-sim";

const MEGAHERTZ = 125;

const ACCELERATORS = [
  { value: "none", label: "Off", hint: "As on a real Pico. The slowest to simulate." },
  { value: "engine", label: "Engine", hint: "A modelled engine for field arithmetic." },
  { value: "pka", label: "PKA", hint: "A model of ST’s public-key accelerator." },
] as const satisfies { value: Accelerator; label: string; hint: string }[];

const [OFF, ENGINE] = ACCELERATORS;

export const acceleratorsFor = (curve: Curve) => (curve === "fp256bn" ? ACCELERATORS : [OFF]);

/** By default the engine, which is the quickest to simulate. */
export function acceleratorOf(name: string | null, curve: Curve = "fp256bn") {
  if (curve !== "fp256bn") return OFF;
  return ACCELERATORS.find(({ value }) => value === name) ?? ENGINE;
}

export function formatMicroseconds(microseconds: number): string {
  const milliseconds = microseconds / 1000;
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;
}

export const formatModelledTime = (cycles: number) => formatMicroseconds(cycles / MEGAHERTZ);
