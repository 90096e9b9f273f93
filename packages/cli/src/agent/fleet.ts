import { type FleetReport, type PhaseReport, runFleet } from "@anonattest/client";
import { withClient } from "../authority/with-client.js";
import { EXIT_CODES } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { showJson, showText } from "../terminal/escaping.js";
import { untilInterrupted } from "../terminal/interruption.js";
import { printLines } from "../terminal/printing.js";
import { statusLine } from "../terminal/status-line.js";
import { requireServer, type ServerFlags } from "./flags.js";

export interface FleetFlags extends ServerFlags {
  accessTokenFile?: FileArgument;
  devices: number;
  attestations?: number;
  duration?: number;
  concurrency?: number;
}

const summaryOf = (phase: string, { count, seconds, perSecond }: PhaseReport) =>
  `${phase}: ${count} in ${seconds.toFixed(1)} s, ${perSecond.toFixed(1)}/s`;

function phaseLines(phase: string, report: PhaseReport): string[] {
  const latencies = Object.entries(report.latencyMs).map(([at, ms]) => `${at} ${ms.toFixed(1)}`);
  const details = [
    ...Object.entries(report.outcomes).map(([name, count]) => `${name}: ${count}`),
    ...Object.entries(report.errors).map(([name, count]) => `error ${name}: ${count}`),
    ...(report.count > 0 ? [`latency in ms: ${latencies.join(", ")}`] : []),
  ];
  return [summaryOf(phase, report), ...details.map((line) => `  ${showText(line)}`)];
}

function exitOf({ enrolment, attestation }: FleetReport): number {
  const status = Object.keys(attestation.outcomes).find((name) => name !== "valid");
  if (status) return EXIT_CODES[status as keyof typeof EXIT_CODES];
  const errors = Object.keys({ ...enrolment.errors, ...attestation.errors });
  return errors.length > 0 ? EXIT_CODES.unavailable : 0;
}

export async function reportOnFleet(name: string, flags: FleetFlags, inputs: Inputs) {
  const { devices, attestations, duration: seconds, concurrency } = flags;
  const line = statusLine();
  const report = await withClient({ ...flags, server: requireServer(flags) }, inputs, (client) =>
    untilInterrupted((signal) =>
      runFleet({
        ...{ client, name, devices, attestations, seconds, concurrency, signal },
        onProgress: (phase, soFar) => line?.show(summaryOf(phase, soFar)),
      }),
    ),
  ).finally(() => line?.erase());
  const lines = [
    ...phaseLines("enrolment", report.enrolment),
    ...phaseLines("attestation", report.attestation),
    ...(report.cancelled ? ["interrupted"] : []),
  ];
  printLines(flags.json ? [showJson(JSON.stringify(report))] : lines);
  return exitOf(report);
}
