import { describeOperation, type Report } from "@anonattest/bench";
import type { Choices, RunProgress } from "@anonattest/bench/run";
import { proxy } from "comlink";
import { useEffect, useState } from "react";
import { useTask } from "../../lib/use-task.js";
import { Service } from "../../workers/service.js";
import type { BenchWorker } from "./bench.worker.js";
import workerUrl from "./bench.worker.js?worker&url";

interface Findings {
  report?: Report;
  /** Browsers slow down or suspend a page that is out of sight. */
  wasHidden?: boolean;
}

/** A visit to another page does not lose them. */
let kept: Findings = {};

/** A phone would otherwise lock in the middle of a run. A browser may refuse, or lack the means. */
function keepScreenOn(): () => void {
  const lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  return () => void lock?.then((held) => held?.release());
}

export function useBenchmarks() {
  const task = useTask();
  const [findings, setFindings] = useState(kept);
  const isRunning = task.progress !== undefined;

  useEffect(() => {
    kept = findings;
  }, [findings]);

  useEffect(() => {
    if (!isRunning) return undefined;
    const noteHiding = () => setFindings((earlier) => ({ ...earlier, wasHidden: true }));
    document.addEventListener("visibilitychange", noteHiding);
    const release = keepScreenOn();
    return () => {
      document.removeEventListener("visibilitychange", noteHiding);
      release();
    };
  }, [isRunning]);

  const start = (choices: Choices) =>
    task.run("Starting", async ({ signal, report: tell }) => {
      setFindings({});
      // Each run has a new worker, so that all start alike, and none keeps its memory.
      const worker = new Service<BenchWorker>(workerUrl);
      const show = (report: Report) => setFindings((earlier) => ({ ...earlier, report }));
      let isOver = false;
      const onProgress = proxy(({ report, total, next }: RunProgress) => {
        if (isOver) return;
        show(report);
        tell({ label: describeOperation(next), fraction: report.results.length / total });
      });
      try {
        show(await worker.callOrStop((api) => api.run(choices, onProgress), signal));
      } finally {
        isOver = true;
        worker.stop();
      }
    });

  return { ...findings, task, isRunning, start };
}

export type Benchmarks = ReturnType<typeof useBenchmarks>;
