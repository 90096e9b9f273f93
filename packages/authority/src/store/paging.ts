import type { Page } from "@anonattest/api";
import { type SelectQueryBuilder, sql } from "kysely";
import { badRequest } from "../errors.js";

export const DEFAULT_PAGE = 100;

export interface PageQuery {
  limit?: number | undefined;
  cursor?: string | undefined;
}

export function numberOfCursor(cursor: string): number {
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw badRequest("cursor", "the cursor is not of this listing", "give the `next` of a page");
}

interface Order {
  /** A column with unique values, which the query selects. */
  by: string;
  direction: "asc" | "desc";
  parse?: (cursor: string) => unknown;
}

/** A page begins after the last key of the one before, so new rows neither repeat nor hide any. */
export async function readPage<DB, Table extends keyof DB, Row, Item>(
  query: SelectQueryBuilder<DB, Table, Row>,
  { by, direction, parse = String }: Order,
  { limit = DEFAULT_PAGE, cursor }: PageQuery,
  itemOf: (row: Row) => Item,
): Promise<Page<Item>> {
  const beyond = direction === "asc" ? ">" : "<";
  const rest = cursor === undefined ? query : query.where(sql.ref(by), beyond, parse(cursor));
  const rows = (await rest
    .orderBy(sql.ref(by), direction)
    .limit(limit + 1)
    .execute()) as Row[];
  return toPage(rows, by, limit, itemOf);
}

/** `rows` has one more than `limit` if the listing goes on. */
export function toPage<Row, Item>(
  rows: Row[],
  by: string,
  limit: number,
  itemOf: (row: Row) => Item,
): Page<Item> {
  const items = rows.slice(0, limit).map(itemOf);
  if (rows.length <= limit) return { items };
  return { items, next: String(Object(rows[limit - 1])[by.split(".").at(-1) as string]) };
}
