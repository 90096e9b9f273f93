import {
  DEFAULT_DELAY_MS,
  DELAY_HINT,
  describeOperation,
  parseDelay,
  type Report,
} from "@anonattest/bench";
import type { Choices } from "@anonattest/bench/run";
import { Option } from "commander";
import type { CommandDefinition } from "../arguments/command.js";
import { curveOption, jsonOption, schemeOption } from "../arguments/common-flags.js";
import { folderOption, singleOption, textOption } from "../arguments/options.js";
import { drawReport } from "../bench/chart.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import { OutputFolder } from "../files/output-folder.js";
import { showText } from "../terminal/escaping.js";

interface Flags extends Choices {
  delay?: number;
  name?: string;
  json?: boolean;
  csv?: boolean;
  out?: FileArgument;
}

function readDelay(text: string, flag: string): number {
  const delayMs = parseDelay(text);
  if (delayMs !== undefined) return delayMs;
  throw new Failure("usage", `${flag} is not a time in range with its unit`, DELAY_HINT);
}

/** The report has been written by now, whatever this finds. */
function checkOutcome({ results, complete }: Report): void {
  for (const result of results) {
    if (result.status !== "failed") continue;
    const cause = `${describeOperation(result)}: ${showText(result.reason)}`;
    throw new Failure("internal", cause, "please report this, with the output of --json");
  }
  if (complete) return;
  throw new Failure(
    "interrupted",
    "the run was stopped",
    "--quick, --curve or --scheme shortens it",
  );
}

export const bench: CommandDefinition<Flags> = {
  name: "bench",
  summary: "time both schemes on this device, beside RSA, P-256, SHA and AES",
  options: () => [
    curveOption("only fp256bn, or only bls12-381"),
    schemeOption("only epid, or only daa"),
    singleOption("--delay <time>", "the delay that a SigRL must fit (default: 1s)", readDelay),
    new Option("--quick", "take a few seconds, for rougher figures"),
    textOption("--name <text>", "your name for this device, in the report"),
    jsonOption(),
    new Option("--csv", "print CSV").conflicts("json"),
    folderOption("--out <folder>", "also keep bench.json and bench.csv in a new folder"),
  ],
  help: `
A full run takes about half a minute, and stops after three. Close other programs
first. Ctrl-C stops it, and gives the results so far.

Example:
  anonattest bench --quick --curve bls12-381 --scheme epid --delay 250ms`,

  async run({ delay = DEFAULT_DELAY_MS, name, json, csv, out, ...choices }) {
    const folder = out && new OutputFolder(out);
    const { runHere } = await import("../bench/running.js");
    const { exportCsv, exportJson } = await import("@anonattest/bench/export");
    const report = await runHere(choices, name);
    const write = json ? exportJson : csv ? exportCsv : drawReport;
    process.stdout.write(write(report, delay));
    folder?.write("bench.json", Buffer.from(exportJson(report, delay)));
    folder?.write("bench.csv", Buffer.from(exportCsv(report, delay)));
    checkOutcome(report);
    return 0;
  },
};
