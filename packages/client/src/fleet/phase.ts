/** Runs timed calls side by side. */

import { pause } from "../waiting.js";
import { type PhaseReport, Tally } from "./tally.js";

/** Resolves to the name of its outcome. */
export type Job = (signal: AbortSignal) => Promise<string>;

export interface Phase {
  readonly concurrency: number;
  readonly signal: AbortSignal | undefined;
  /** Undefined ends the worker that asked. A rejection ends the phase. */
  next(): Promise<Job | undefined>;
  onProgress(report: PhaseReport): void;
}

/** Against a server in the same thread, nothing else would let timers run or a page be drawn. */
const TURN_MS = 100;

/** Our errors all have a hint. Any other is a fault, and is not to be counted. */
function nameOf(error: unknown): string {
  const { reason, code, hint } = Object(error);
  if (hint === undefined) throw error;
  return reason ?? code;
}

/** A call that the signal cuts short is not counted. */
export async function runPhase(phase: Phase): Promise<PhaseReport> {
  const tally = new Tally();
  const start = performance.now();
  const report = () => tally.report((performance.now() - start) / 1000);
  // A signal for each worker, because Node warns of one that has many listeners.
  const workers = Array.from({ length: phase.concurrency }, () => new AbortController());
  const stop = () => {
    for (const worker of workers) worker.abort();
  };
  let reportedAt = start;

  async function work({ signal }: AbortController): Promise<void> {
    let restedAt = performance.now();
    while (!signal.aborted) {
      const job = await phase.next();
      if (!job) return;
      const begun = performance.now();
      try {
        tally.add("outcomes", await job(signal), performance.now() - begun);
      } catch (error) {
        if (!signal.aborted) tally.add("errors", nameOf(error), performance.now() - begun);
      }
      const now = performance.now();
      if (now - reportedAt >= TURN_MS) {
        reportedAt = now;
        phase.onProgress(report());
      }
      if (now - restedAt >= TURN_MS) {
        await pause(0);
        restedAt = performance.now();
      }
    }
  }

  if (phase.signal?.aborted) stop();
  phase.signal?.addEventListener("abort", stop);
  const faults: unknown[] = [];
  const giveUp = (error: unknown) => {
    faults.push(error);
    stop();
  };
  await Promise.all(workers.map((worker) => work(worker).catch(giveUp)));
  phase.signal?.removeEventListener("abort", stop);
  if (faults.length > 0 && !phase.signal?.aborted) throw faults[0];
  const final = report();
  phase.onProgress(final);
  return final;
}
