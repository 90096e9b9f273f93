/** Source text, as the editor shows it. */

import { fromSavedText } from "@anonattest/api";
import { formatCount, formatLimit } from "../../../lib/format.js";
import { Problem } from "../../../lib/problem.js";

export interface Token {
  kind?: "comment" | "directive" | "label" | "call" | "number";
  text: string;
}

/** A longer line is left plain. */
const MOST_COLOURED = 400;
const KINDS = ["comment", "directive", "label", "call", "number"] as const;
const TOKEN = /(;.*)|(\.\w+)|([a-z_]\w*:)|([a-z_]\w*(?=\())|(\d\w*)|\w+|[^\w;.]+|./gis;

/** Only for colour: the assembler alone decides what a line means. */
export function tokensOf(line: string): Token[] {
  if (line.length > MOST_COLOURED) return [{ text: line }];
  return [...line.matchAll(TOKEN)].map(([text, ...groups]) => {
    const kind = KINDS[groups.findIndex(Boolean)];
    return kind ? { kind, text } : { text };
  });
}

/** The index in the text of a line and a column. Both are from 1, and a column is a code point. */
export function offsetOf(source: string, line: number, column: number): number {
  const lines = source.split("\n", line);
  const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  return lines.reduce((offset, text) => offset + text.length + 1, before.length);
}

export const lineAt = (source: string, offset: number) =>
  source.slice(0, offset).split("\n").length;

/** No line is wider. A tab takes up to four columns, and a character outside ASCII up to three. */
export function mostColumns(lines: readonly string[]): number {
  const columnsOf = (line: string) => line.length + 3 * (line.match(/[^ -~]/g)?.length ?? 0);
  return lines.reduce((most, line) => Math.max(most, columnsOf(line)), 0);
}

/** The blanks with which the line at this index begins, as far as the index. */
export function indentAt(source: string, offset: number): string {
  const before = source.slice(0, offset);
  return before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)?.[0] ?? "";
}

/** What is before a column, and the word or sign there. Past the end, that is a space. */
export function aroundColumn(line: string, column: number): [string, string] {
  const offset = offsetOf(line, 1, column);
  return [line.slice(0, offset), line.slice(offset).match(/^(\.?\w+|\S)/u)?.[0] ?? "\u00a0"];
}

/** With the line ends of a text area, so that the assembler counts the lines that it shows. */
export async function readSource(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) {
    const hint = `choose a program of at most ${formatLimit(mostBytes)}`;
    throw new Problem(`the file ${file.name} has ${formatCount(file.size, "byte")}`, hint);
  }
  const text = fromSavedText(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) {
    throw new Problem(`the file ${file.name} is not text`, "choose a program’s assembly source");
  }
  return text.replace(/\r\n?/g, "\n");
}
