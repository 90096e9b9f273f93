/** Lines for people, or one JSON object. */

import type { StoredList } from "@anonattest/device-sim";
import { showText } from "./escaping.js";

export type Fact = [label: string, value: string | number | undefined];

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

/** "label: value" for each row that has a value. */
export function factLines(rows: readonly Fact[]): string[] {
  return rows.flatMap(([label, value]) => (value === undefined ? [] : `${label}: ${value}`));
}

export function printAside(kind: "warning" | "note", text: string): void {
  process.stderr.write(`${kind}: ${showText(text)}\n`);
}

export interface Report {
  readonly data: object;
  readonly facts: readonly Fact[];
}

export function printReport(
  { data, facts }: Report,
  json = false,
  stream: NodeJS.WriteStream = process.stdout,
): void {
  stream.write(`${json ? JSON.stringify(data) : factLines(facts).join("\n")}\n`);
}

export function describeList(list: StoredList | undefined): string {
  if (!list) return "none";
  return `version ${list.version}, ${list.entries} ${list.entries === 1 ? "entry" : "entries"}`;
}
