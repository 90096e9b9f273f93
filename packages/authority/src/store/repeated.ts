import { type Compilable, CompiledQuery } from "kysely";
import type { Sql } from "./schema.js";

/**
 * A statement over a batch, built once for each size of batch. Its parameters must be just the
 * items: texts, or rows that all have the same columns.
 */
export function repeated<Item extends object | string, Row>(
  build: (items: Item[]) => Compilable<Row>,
) {
  const statements: { text: string; columns: (keyof Item)[] }[] = [];
  return async (sql: Sql, items: Item[]): Promise<Row[]> => {
    const [first] = items;
    if (first === undefined) return [];
    const { text, columns } = statements[items.length] ?? {
      text: build(items).compile().sql,
      columns: Object.keys(first) as (keyof Item)[],
    };
    statements[items.length] = { text, columns };
    const values =
      typeof first === "string" ? items : items.flatMap((row) => columns.map((name) => row[name]));
    return (await sql.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;
  };
}
