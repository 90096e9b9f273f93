/** A report as text of 80 columns. */

import {
  affordableSigRls,
  type Chart,
  CURVE_NAMES,
  chartsOf,
  doubtAbout,
  formatAllowance,
  formatDelay,
  formatSpread,
  formatTime,
  notesOn,
  type Report,
  type Result,
  ratingOf,
  SECTION_NAMES,
  scaled,
} from "@anonattest/bench";
import { showText } from "../terminal/escaping.js";

const NAME_WIDTH = 26;
const CURVE_WIDTH = 10;
const BAR_CELLS = 15;
const EIGHTHS = " ▏▎▍▌▋▊▉";

function bar(milliseconds: number): string {
  const eighths = Math.max(1, Math.round(8 * BAR_CELLS * scaled(milliseconds)));
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).trimEnd().padEnd(BAR_CELLS);
}

function figuresOf(result: Result): string {
  if (result.status !== "measured") return `${result.status}: ${showText(result.reason)}`;
  const time = formatTime(result.medianMs).padStart(7);
  return `${time} ${formatSpread(result).padEnd(5)} ${bar(result.medianMs)} ${ratingOf(result)}`;
}

function linesOfChart({ section, rows, reason }: Chart): string[] {
  if (reason) return [SECTION_NAMES[section], `  Not measured: ${showText(reason)}`];
  const lines = rows.flatMap(({ name, results }) =>
    results.map((result, index) => {
      const label = (index === 0 ? name : "").padEnd(NAME_WIDTH);
      const curve = (result.curve ? CURVE_NAMES[result.curve] : "").padEnd(CURVE_WIDTH);
      return `  ${label}${curve}${figuresOf(result)}`;
    }),
  );
  return [SECTION_NAMES[section], ...lines];
}

function linesOfSigRls({ results }: Report, delayMs: number): string[] {
  const allowances = affordableSigRls(results, delayMs);
  if (allowances.length === 0) return [];
  const lines = (["sign", "verify"] as const).flatMap((call) =>
    allowances.map((allowance, index) => {
      const label = (index === 0 ? `To ${call}` : "").padEnd(NAME_WIDTH);
      const curve = CURVE_NAMES[allowance.curve].padEnd(CURVE_WIDTH);
      return `  ${label}${curve}${formatAllowance(allowance[call])}`;
    }),
  );
  return [`The longest SigRL within ${formatDelay(delayMs)}`, ...lines];
}

const wrap = (paragraph: string) => paragraph.match(/\S.{0,78}(?= |$)|\S+/g) ?? [];

export function drawReport(report: Report, delayMs: number): string {
  const { name, description } = report.device;
  const blocks = [
    [name, description].flatMap((text) => (text ? showText(text) : [])),
    ...chartsOf(report.results).map(linesOfChart),
    linesOfSigRls(report, delayMs),
    notesOn(report).flatMap(wrap),
    wrap(doubtAbout(report.results) ?? ""),
  ];
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${paragraphs.join("\n\n")}\n`;
}
