/** What a run finds. docs/bench.md describes its JSON, which later versions may only add to. */

import type { Curve } from "@anonattest/sdk/epid";

export type Scheme = "epid" | "daa";
export type Section = Scheme | "primitives" | "platform";

export interface Operation {
  section: Section;
  /** Absent for the platform's algorithms. */
  curve?: Curve;
  operation: string;
  name: string;
  /** What exactly one call does. */
  detail: string;
  /** With it, the times are those of one entry in a list of this length. */
  listLength?: number;
}

/** Of the batches' mean times for a call. */
export interface Timing {
  medianMs: number;
  lowerQuartileMs: number;
  upperQuartileMs: number;
  batches: number;
  calls: number;
}

export interface Measured extends Operation, Timing {
  status: "measured";
  /** Of a SigRL's entry: the most that the SDK takes. */
  maxEntries?: number;
}

export interface Unmeasured extends Operation {
  /** "failed" is a wrong result or an error: a fault in anonattest, or in the device. */
  status: "skipped" | "failed";
  reason: string;
}

export type Result = Measured | Unmeasured;

export interface Device {
  /** The user's own word for it. */
  name?: string | undefined;
  /** The processor and runtime, or the browser's user agent. */
  description: string;
  cores?: number | undefined;
}

export interface Report {
  /** The release that was measured. */
  anonattest: string;
  startedAt: string;
  device: Device;
  quick: boolean;
  /** The least step of the clock. */
  timerMs: number;
  /** False until the last operation has had its turn. */
  complete: boolean;
  results: Result[];
}

export function findMeasured(
  results: readonly Result[],
  { section, curve }: Pick<Operation, "section" | "curve">,
  operation: string,
): Measured | undefined {
  const found = results.find(
    (result) =>
      result.section === section && result.curve === curve && result.operation === operation,
  );
  return found?.status === "measured" ? found : undefined;
}
