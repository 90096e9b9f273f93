// Counting lines from traces in LCOV's format.

import { resolve } from "node:path";
import { ROOT } from "../../scripts/run.mjs";

/** For each file, its `total` of lines with code in any trace, and those `missed` by every trace. */
export function mergeTraces(traces) {
  const files = new Map();
  let lines;
  for (const [, path, line, count] of traces.join("\n").matchAll(/^(?:SF:(.+)|DA:(\d+),(\d+))/gm)) {
    if (path) {
      const absolute = resolve(ROOT, path);
      lines = files.get(absolute) ?? new Map();
      files.set(absolute, lines);
    } else lines.set(Number(line), lines.get(Number(line)) || count !== "0");
  }
  return Array.from(files, ([path, lines]) => ({
    path,
    total: lines.size,
    missed: [...lines.keys()].filter((line) => !lines.get(line)).sort((a, b) => a - b),
  }));
}

/** Of no lines at all it is NaN, which meets no limit. */
export function percentOf(files) {
  const sum = (count) => files.reduce((total, file) => total + count(file), 0);
  const total = sum((file) => file.total);
  const covered = total - sum((file) => file.missed.length);
  return { total, covered, percent: (100 * covered) / total };
}

/** "3-5 9" for 3, 4, 5 and 9. */
export function rangesOf(lines) {
  const ranges = [];
  for (const line of lines) {
    if (ranges.at(-1)?.last === line - 1) ranges.at(-1).last = line;
    else ranges.push({ first: line, last: line });
  }
  return ranges.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(" ");
}
