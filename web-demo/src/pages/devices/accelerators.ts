import type { Accelerator } from "@anonattest/device-sim";

const CYCLES_PER_MILLISECOND = 125_000;

export const ACCELERATORS = [
  { value: "none", label: "Off", hint: "As on a real Pico. The slowest to simulate." },
  { value: "engine", label: "Engine", hint: "A modelled engine for field arithmetic." },
  { value: "pka", label: "PKA", hint: "A model of ST’s public-key accelerator." },
] as const satisfies { value: Accelerator; label: string; hint: string }[];

/** The engine is the quickest to simulate. */
export const acceleratorOf = (name: string | null) =>
  ACCELERATORS.find(({ value }) => value === name) ?? ACCELERATORS[1];

/** At 125 MHz. */
export function formatModelledTime(cycles: number): string {
  const milliseconds = cycles / CYCLES_PER_MILLISECOND;
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;
}
