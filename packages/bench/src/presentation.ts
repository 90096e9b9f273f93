/** The words, the numbers and the scale that the terminal and the page share. */

import type { Curve } from "@anonattest/sdk/epid";
import { RATED_ENTRIES, RATING_LIMITS_MS } from "./rating.js";
import type { Operation, Report, Result, Section, Timing } from "./report.js";
import type { Allowance } from "./sig-rl.js";

export const CURVE_NAMES: Record<Curve, string> = { fp256bn: "FP256BN", "bls12-381": "BLS12-381" };

export const SECTION_NAMES: Record<Section, string> = {
  epid: "EPID",
  daa: "ECC-DAA",
  primitives: "Curve primitives",
  platform: "WebCrypto",
};

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function formatTime(milliseconds: number): string {
  const rounded = Number(milliseconds.toPrecision(3));
  if (rounded < 1) return `${threeDigits.format(rounded * 1000)} µs`;
  if (rounded < 1000) return `${threeDigits.format(rounded)} ms`;
  return `${threeDigits.format(rounded / 1000)} s`;
}

/** As the user gave it, without rounding. */
export const formatDelay = (milliseconds: number) =>
  milliseconds % 1000 === 0 ? `${milliseconds / 1000} s` : `${milliseconds} ms`;

/** Half the distance between the quartiles, as a share of the median. */
const spreadOf = (timing: Timing) =>
  (timing.upperQuartileMs - timing.lowerQuartileMs) / 2 / timing.medianMs;

export function formatSpread(timing: Timing): string {
  if (timing.batches < 2) return "±?";
  const percent = Math.ceil(100 * spreadOf(timing));
  return percent > 99 ? "±>99%" : `±${percent}%`;
}

const STEADY_SPREAD = 0.1;

/** A warning, if more than a third of the times are unsteady. */
export function doubtAbout(results: readonly Result[]): string | undefined {
  const measured = results.filter((result) => result.status === "measured");
  const unsteady = measured.filter((result) => spreadOf(result) > STEADY_SPREAD);
  if (3 * unsteady.length <= measured.length) return undefined;
  return "Many times vary by over 10%. Close other programs, and make a full run.";
}

/** An estimate keeps two digits, and is rounded down. */
export function formatAllowance(allowance: Allowance | undefined): string {
  if (!allowance) return "not measured";
  const { entries, limitedBy } = allowance;
  if (entries === null) return "too slow even with none";
  if (limitedBy === "size") return `${entries.toLocaleString("en")} entries (the most allowed)`;
  const unit = 10 ** Math.max(0, String(entries).length - 2);
  const kept = entries - (entries % unit);
  return `${kept.toLocaleString("en")} ${kept === 1 ? "entry" : "entries"}`;
}

export function describeOperation({ section, curve, name }: Operation): string {
  return `${SECTION_NAMES[section]}${curve ? ` on ${CURVE_NAMES[curve]}` : ""}: ${name}`;
}

/** Times span six powers of ten, so bars are logarithmic. */
const SCALE_MS = { start: 0.001, end: 1000 } as const;

/** From 0 to 1. */
export function scaled(milliseconds: number): number {
  const share = Math.log(milliseconds / SCALE_MS.start) / Math.log(SCALE_MS.end / SCALE_MS.start);
  return Math.min(1, Math.max(0, share));
}

export interface Row extends Pick<Operation, "operation" | "name" | "detail"> {
  /** One for each curve. */
  results: Result[];
}

export interface Chart {
  section: Section;
  rows: Row[];
  /** Why a whole chart has no figure, if one reason explains it. */
  reason: string | undefined;
}

type Group = [Result, ...Result[]];

function groupBy<Key>(results: readonly Result[], keyOf: (result: Result) => Key) {
  const keys = [...new Set(results.map(keyOf))];
  return keys.map((key) => results.filter((result) => keyOf(result) === key) as Group);
}

export function chartsOf(results: readonly Result[]): Chart[] {
  return groupBy(results, ({ section }) => section).map((inSection) => {
    const reasons = new Set(inSection.map((result) => ("reason" in result ? result.reason : "")));
    const rows = groupBy(inSection, ({ operation }) => operation).map((results) => {
      const [{ operation, name, detail }] = results;
      return { operation, name, detail, results };
    });
    const reason = reasons.size === 1 ? [...reasons][0] || undefined : undefined;
    return { section: inSection[0].section, rows, reason };
  });
}

/** What a reader must know of the figures, a paragraph each. */
export function notesOn({ quick, timerMs }: Pick<Report, "quick" | "timerMs">): string[] {
  const [realTime, interactive] = Object.values(RATING_LIMITS_MS).map(formatTime);
  return [
    `Real-time is up to ${realTime}, interactive up to ${interactive}, and background anything slower. A list's entry is rated by the time of ${RATED_ENTRIES.toLocaleString("en")} of them.`,
    `A time is the median of several batches, on one thread, after a warm-up. ± is half the distance between their quartiles. The clock steps by ${formatTime(timerMs)}. Bars are logarithmic, from ${formatTime(SCALE_MS.start)} to ${formatTime(SCALE_MS.end)}.`,
    "WebCrypto is the platform's native code. Each of its calls is awaited, so each time includes the round trip that the empty call shows.",
    ...(quick ? ["This was a quick run. A full one is steadier, and often a little faster."] : []),
  ];
}
