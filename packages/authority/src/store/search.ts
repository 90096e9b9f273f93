import { type Expression, type SqlBool, sql } from "kysely";
import type { Database } from "./schema.js";

/** "ß" in upper case is two letters, and is left out. */
function casesOf(character: string): string[] {
  const upper = character.toUpperCase();
  const cases = new Set([character, upper, character.toLowerCase(), upper.toLowerCase()]);
  return [...cases].filter((each) => [...each].length === 1);
}

function inGlob(character: string): string {
  const cases = casesOf(character);
  return cases.length > 1 || "*?[".includes(character) ? `[${cases.join("")}]` : character;
}

function inRegExp(character: string): string {
  const cases = casesOf(character);
  return cases.length > 1
    ? `(?:${cases.join("|")})`
    : character.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
}

/**
 * Whether a column holds the text, in any case. The pattern spells out each letter's cases, since
 * LIKE folds only ASCII in SQLite, and follows the locale in PostgreSQL.
 */
export function holdsText(
  kind: Database["kind"],
  column: string,
  text: string,
): Expression<SqlBool> {
  return kind === "sqlite"
    ? sql`${sql.ref(column)} glob ${`*${Array.from(text, inGlob).join("")}*`}`
    : sql`${sql.ref(column)} ~ ${Array.from(text, inRegExp).join("")}`;
}
