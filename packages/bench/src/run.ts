import { CURVES, type Curve } from "@anonattest/sdk/epid";
import type { Device, Operation, Report, Scheme } from "./report.js";
import { runInTurn } from "./runner.js";
import { daaBenchmarks } from "./suites/daa.js";
import { epidBenchmarks } from "./suites/epid.js";
import { platformBenchmarks } from "./suites/platform.js";
import { primitiveBenchmarks, type ReadModule } from "./suites/primitives.js";
import { METHODS, stepOf } from "./timing.js";

export interface Choices {
  /** The default of each is all. */
  curve?: Curve | undefined;
  scheme?: Scheme | undefined;
  quick?: boolean | undefined;
}

export interface RunProgress {
  /** The results so far. */
  report: Report;
  total: number;
  next: Operation;
}

export interface RunOptions extends Choices {
  anonattest: string;
  device: Device;
  readModule: ReadModule;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: RunProgress) => void) | undefined;
}

const SCHEME_BENCHMARKS = { epid: epidBenchmarks, daa: daaBenchmarks };

/** It keeps its thread busy for up to a few seconds at a time. */
export async function runBenchmarks(options: RunOptions): Promise<Report> {
  const { curve, scheme, quick = false, anonattest, device, signal, onProgress } = options;
  const curves = curve ? [curve] : CURVES;
  const suites = scheme ? [SCHEME_BENCHMARKS[scheme]] : Object.values(SCHEME_BENCHMARKS);
  const benchmarks = [
    ...suites.flatMap((suite) => curves.flatMap((curve) => suite(curve))),
    ...curves.flatMap((curve) => primitiveBenchmarks(curve, options.readModule)),
    ...platformBenchmarks(globalThis.crypto?.subtle),
  ];

  const now = () => performance.now();
  const timerMs = stepOf(now);
  const run = { anonattest, startedAt: new Date().toISOString(), device, quick, timerMs };
  const results = await runInTurn(benchmarks, {
    ...{ method: quick ? METHODS.quick : METHODS.full, now, stepMs: timerMs, signal },
    onProgress: ({ results, total, next }) =>
      onProgress?.({ report: { ...run, complete: false, results }, total, next }),
  });
  return { ...run, complete: results.length === benchmarks.length, results };
}
