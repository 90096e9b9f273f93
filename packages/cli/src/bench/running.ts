import { arch, availableParallelism, cpus, type as system } from "node:os";
import { type Device, describeOperation, type Report } from "@anonattest/bench";
import { type Choices, type RunProgress, runBenchmarks } from "@anonattest/bench/run";
import { untilInterrupted } from "../terminal/interruption.js";
import { progressBar, statusLine } from "../terminal/status-line.js";
import { readModule } from "./modules.js";

/** Reports are for sharing, so it names neither the host nor the user. */
function describeDevice(name: string | undefined): Device {
  const processor = cpus()[0]?.model.trim().replace(/\s+/g, " ") || "An unknown processor";
  const description = `${processor}, ${system()} ${arch()}, Node ${process.versions.node}`;
  return { name, description, cores: availableParallelism() };
}

/** With progress on a terminal. Ctrl-C gives the results so far. */
export async function runHere(choices: Choices, name: string | undefined): Promise<Report> {
  const line = statusLine();
  const onProgress = ({ report, total, next }: RunProgress) =>
    line?.show(`${progressBar(report.results.length / total)} ${describeOperation(next)}`);
  const run = { anonattest: ANONATTEST_VERSION, device: describeDevice(name), readModule };
  try {
    return await untilInterrupted((signal) =>
      runBenchmarks({ ...choices, ...run, signal, onProgress }),
    );
  } finally {
    line?.erase();
  }
}
