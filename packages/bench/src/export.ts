import { csvHeader, csvRows } from "@anonattest/csv";
import { RATING_LIMITS_MS, ratingOf } from "./rating.js";
import type { Report, Result } from "./report.js";
import { affordableSigRls } from "./sig-rl.js";

const FORMAT = { format: "anonattest-bench", version: 1 };

/** More digits would be noise. */
const rounded = (value: unknown) =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;

const rated = (result: Result) =>
  result.status === "measured" ? { ...result, rating: ratingOf(result) } : result;

function roundedFields(fields: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, rounded(value)]));
}

export function exportJson({ results, ...run }: Report, delayMs: number): string {
  const contents = {
    ...FORMAT,
    ...roundedFields(run),
    ratingLimitsMs: RATING_LIMITS_MS,
    results: results.map(rated).map(roundedFields),
    sigRl: { delayMs, curves: affordableSigRls(results, delayMs) },
  };
  return `${JSON.stringify(contents, null, 2)}\n`;
}

/** Later versions may add columns only at the end. */
const COLUMNS = [
  ...["section", "curve", "operation", "name", "status", "medianMs", "lowerQuartileMs"],
  ...["upperQuartileMs", "batches", "calls", "listLength", "rating", "delayMs", "entriesInDelay"],
  ...["reason", "detail", "deviceName", "device", "anonattest", "startedAt", "run", "version"],
];

/** Each row names its run, so that the files of several devices can share one sheet. */
export function exportCsv(report: Report, delayMs: number): string {
  const { results, device, anonattest, startedAt, quick } = report;
  const allowances = affordableSigRls(results, delayMs);
  const ofRun = {
    ...{ deviceName: device.name, device: device.description, anonattest, startedAt },
    ...{ run: quick ? "quick" : "full", version: FORMAT.version },
  };
  const rows = results.map((result) => {
    const { sign, verify } = allowances.find(({ curve }) => curve === result.curve) ?? {};
    const allowance = { "sig-rl-prove": sign, "sig-rl-check": verify }[result.operation];
    const fields: Record<string, unknown> = {
      ...roundedFields(rated(result)),
      ...(allowance && { delayMs, entriesInDelay: allowance.entries ?? "too slow" }),
      ...ofRun,
    };
    return COLUMNS.map((name) => fields[name] as string | number | undefined);
  });
  return csvHeader(COLUMNS) + csvRows(rows);
}
