import type { Group } from "@anonattest/api";
import type { Accelerator, Identity } from "@anonattest/device-sim";
import { proxy } from "comlink";
import { useEffect, useState } from "react";
import { useBackend } from "../../backend/backend.js";
import type { BoardEvent, Command } from "../../fleet/board.js";
import type { Comparison } from "../../fleet/comparison.js";
import type { FirmwareJob, FirmwareWorker } from "../../fleet/firmware.worker.js";
import workerUrl from "../../fleet/firmware.worker.js?worker&url";
import { placeOf } from "../../fleet/index.js";
import { formatNumber } from "../../lib/format.js";
import { useTask } from "../../lib/use-task.js";
import { Service } from "../../workers/service.js";
import { useFleet } from "./use-fleet.js";

export const MOST_COMMANDS = 50;

export type LoggedCommand = Command & { number: number };

const simulator = new Service<FirmwareWorker>(workerUrl);
const cutPower = () => simulator.stop();

function logged(log: readonly LoggedCommand[], command: Command): LoggedCommand[] {
  return [{ ...command, number: (log[0]?.number ?? 0) + 1 }, ...log].slice(0, MOST_COMMANDS);
}

/** Runs a device's firmware, one job at a time. Cancelling or leaving cuts its power. */
export function useFirmware(id: string, group: Group, accelerator: Accelerator) {
  const backend = useBackend();
  const { reread } = useFleet();
  const task = useTask();
  const [job, setJob] = useState<FirmwareJob>();
  const [log, setLog] = useState<readonly LoggedCommand[]>([]);
  const [identity, setIdentity] = useState<Identity>();
  const [comparison, setComparison] = useState<Comparison>();
  /** How the last start or attestation ended, if it did not finish. */
  const [mishap, setMishap] = useState<"stopped" | "failed">();

  useEffect(() => cutPower, []);

  function run(job: FirmwareJob) {
    const noteEnd = (end: typeof mishap) => job !== "compare" && setMishap(end);
    setJob(job);
    noteEnd(undefined);
    return task.run("Running the firmware", async ({ signal, report }) => {
      function onEvent(event: BoardEvent): void {
        if (signal.aborted) return;
        if ("done" in event) setLog((earlier) => logged(earlier, event.done));
        else report({ label: `${event.running}: ${formatNumber(event.cycles)} modelled cycles` });
      }

      const request = { place: await placeOf(backend), id, group, job, accelerator };
      try {
        const result = await simulator.callOrStop(
          (worker) => worker.run(request, proxy(backend.relay), proxy(onEvent)),
          signal,
        );
        noteEnd(undefined);
        setIdentity(result.identity);
        if (result.comparison) setComparison(result.comparison);
      } catch (error) {
        noteEnd(signal.aborted ? "stopped" : "failed");
        throw error;
      } finally {
        await reread();
      }
    });
  }

  /** Each job shows its progress where it was started. */
  const taskOf = (...jobs: FirmwareJob[]) =>
    job && jobs.includes(job) ? task : { ...task, progress: undefined, error: undefined };

  return { run, taskOf, isBusy: task.progress !== undefined, mishap, log, identity, comparison };
}

export type Firmware = ReturnType<typeof useFirmware>;
