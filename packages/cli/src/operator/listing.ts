/** Listings: every page up to --limit, as a table or as JSON. */

import { API_LIMITS } from "@anonattest/api/basics";
import type { Page } from "@anonattest/client";
import { singleOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import { showText } from "../terminal/escaping.js";
import { printAside } from "../terminal/printing.js";
import type { Outcome } from "./definition.js";

const ALL = Number.POSITIVE_INFINITY;

export interface LimitFlags {
  limit: number;
}

/** Each heading, and how to fill its cell. */
export type Columns<Item> = Record<string, (item: Item) => string | number | undefined>;

function parseLimit(value: string, flag: string): number {
  if (value === "all") return ALL;
  if (/^\d+$/.test(value) && Number(value) > 0) return Number(value);
  throw new Failure("usage", `${flag} is not a number of rows`, 'give 1 or more, or "all"');
}

export function limitOption(byDefault = ALL) {
  const option = singleOption("--limit <count>", 'the most rows, or "all"', parseLimit);
  return option.default(byDefault, byDefault === ALL ? "all" : undefined);
}

type Paging = { limit?: number | undefined; cursor?: string | undefined };

export async function* itemsOf<Query extends object, Item>(
  list: (query: NoInfer<Query> & Paging) => Promise<Page<Item>>,
  query: Query,
  { limit }: LimitFlags,
): AsyncGenerator<Item> {
  const { everyItem } = await import("@anonattest/client");
  // One more than is shown tells whether there are more.
  yield* everyItem(list, { ...query, limit: Math.min(limit + 1, API_LIMITS.page) });
}

function tableOf<Item>(items: Item[], columns: Columns<Item>): string[] {
  const cellsOf = (item: Item) =>
    Object.values(columns).map((cellOf) => showText(String(cellOf(item) ?? "-")));
  const headings = Object.keys(columns).map((heading) => heading.toUpperCase());
  const rows = [headings, ...items.map(cellsOf)];
  const widths = headings.map((_, index) =>
    rows.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0),
  );
  const pad = (cell: string, index: number) => cell.padEnd(widths[index] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export async function listing<Item>(
  source: AsyncIterable<Item>,
  { limit }: LimitFlags,
  columns: Columns<Item>,
): Promise<Outcome> {
  const items: Item[] = [];
  let more = false;
  for await (const item of source) {
    more = items.length === limit;
    if (more) break;
    items.push(item);
  }
  if (more) printAside("note", `there are more than ${limit}: raise --limit, or give --limit all`);
  return { data: { items, more }, lines: tableOf(items, columns) };
}
