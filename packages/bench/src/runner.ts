/** Takes benchmarks in turn. Whatever happens to one, the rest go on. */

import { type Benchmark, Unavailable } from "./benchmark.js";
import { findMeasured, type Operation, type Result, type Timing } from "./report.js";
import { type Clock, type Method, time } from "./timing.js";

export interface Progress {
  total: number;
  /** Those so far. */
  results: Result[];
  next: Operation;
}

export interface Setting {
  method: Method;
  now: Clock;
  stepMs: number;
  /** It is heeded between operations. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

const operationOf = ({ prepare: _, baseline: __, ...operation }: Benchmark): Operation => operation;

/** The quartiles are the long call's alone, of which the baseline is a small part. */
function perEntry(withList: Timing, without: Timing, length: number): Timing {
  const each = (milliseconds: number) => (milliseconds - without.medianMs) / length;
  if (each(withList.medianMs) <= 0) {
    throw new Unavailable("the device was too busy to tell the list's time from the rest");
  }
  return {
    ...withList,
    medianMs: each(withList.medianMs),
    lowerQuartileMs: Math.max(0, each(withList.lowerQuartileMs)),
    upperQuartileMs: each(withList.upperQuartileMs),
  };
}

async function measure(benchmark: Benchmark, earlier: Result[], setting: Setting): Promise<Result> {
  const { baseline, listLength = 1 } = benchmark;
  const { call, isRight, maxEntries } = await benchmark.prepare();
  const without = baseline ? findMeasured(earlier, benchmark, baseline) : undefined;
  if (baseline && !without) throw new Unavailable("the same call without a list was not measured");
  const { timing, last } = await time(call, setting);
  if (!(await isRight(last))) throw new Error("its result was wrong");
  return {
    ...operationOf(benchmark),
    status: "measured",
    ...(without ? perEntry(timing, without, listLength) : timing),
    ...(maxEntries && { maxEntries }),
  };
}

function unmeasured(operation: Operation, error: unknown): Result {
  const { reason, message = String(error) } = Object(error);
  const isMissing = error instanceof Unavailable || reason === "webassembly-unavailable";
  return { ...operation, status: isMissing ? "skipped" : "failed", reason: message };
}

/** After an abort, it gives the results so far. */
export async function runInTurn(benchmarks: Benchmark[], setting: Setting): Promise<Result[]> {
  const { method, now, signal, onProgress } = setting;
  const deadline = now() + method.runMs;
  const late = new Unavailable(`the run had used its ${method.runMs / 1000} seconds`);
  const results: Result[] = [];
  for (const benchmark of benchmarks) {
    const next = operationOf(benchmark);
    onProgress?.({ total: benchmarks.length, results: [...results], next });
    // Promises alone would never let a signal in.
    await new Promise((resolve) => setTimeout(resolve));
    if (signal?.aborted) break;
    const measured = now() < deadline ? measure(benchmark, results, setting) : Promise.reject(late);
    results.push(await measured.catch((error) => unmeasured(next, error)));
  }
  return results;
}
