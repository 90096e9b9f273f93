/** How long a SigRL fits in a delay. Each entry adds one proof to make, and one to check. */

import type { Curve } from "@anonattest/sdk/epid";
import { findMeasured, type Result } from "./report.js";

export const DEFAULT_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 3_600_000;
export const DELAY_HINT = "give 1 ms to 3600 s, such as 250ms or 1.5s";

/** Milliseconds, or undefined. A comma is refused, since 1,500 could be either of two numbers. */
export function parseDelay(text: string): number | undefined {
  const [, amount, unit] = /^(\d+|\d*\.\d+)\s*(m?s)$/i.exec(text.normalize("NFKC").trim()) ?? [];
  const milliseconds = Number(unit?.length === 1 ? `${amount}e3` : amount);
  return milliseconds >= 1 && milliseconds <= LONGEST_DELAY_MS ? milliseconds : undefined;
}

export interface Allowance {
  /** Null if the delay is too short even with an empty list. */
  entries: number | null;
  /** "size" if the delay would allow more than the SDK takes. */
  limitedBy: "delay" | "size";
}

export interface SigRlAllowance {
  curve: Curve;
  /** Each is absent if its times were not measured. */
  sign: Allowance | undefined;
  verify: Allowance | undefined;
}

export function affordableSigRls(results: readonly Result[], delayMs: number): SigRlAllowance[] {
  function allowanceOf(curve: Curve, call: string, entry: string): Allowance | undefined {
    const fixed = findMeasured(results, { section: "epid", curve }, call);
    const each = findMeasured(results, { section: "epid", curve }, entry);
    if (!fixed || !each) return undefined;
    const entries = Math.floor((delayMs - fixed.medianMs) / each.medianMs);
    if (each.maxEntries && entries > each.maxEntries) {
      return { entries: each.maxEntries, limitedBy: "size" };
    }
    return { entries: entries < 0 ? null : entries, limitedBy: "delay" };
  }

  return [...new Set(results.flatMap(({ curve }) => curve ?? []))]
    .map((curve) => ({
      curve,
      sign: allowanceOf(curve, "sign", "sig-rl-prove"),
      verify: allowanceOf(curve, "verify", "sig-rl-check"),
    }))
    .filter(({ sign, verify }) => sign ?? verify);
}
