import { TIMELINE_CYCLES, type TracedStep } from "./model.js";

export interface Cycle {
  /** From 0. */
  number: number;
  /** A multiplication works in the cycle that starts it too. */
  activity: "start" | "busy" | "idle";
}

/** What the multiplier did in each of the latest cycles, oldest first. */
export function timelineOf(trace: readonly TracedStep[]): Cycle[] {
  return trace
    .flatMap(({ cycle, cycles, multiplierCycles, instruction }) => {
      const working = instruction.startsWith("LoadMult") ? "start" : "busy";
      const skipped = Math.max(0, cycles - TIMELINE_CYCLES);
      return Array.from({ length: cycles - skipped }, (_, index): Cycle => {
        const offset = skipped + index;
        return { number: cycle + offset, activity: offset < multiplierCycles ? working : "idle" };
      });
    })
    .slice(-TIMELINE_CYCLES);
}
