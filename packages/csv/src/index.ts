import { stringify } from "csv-stringify/browser/esm/sync";

export type Cell = string | number | undefined;

/** Spreadsheets skip white space, and some take the full-width signs too. */
const FORMULA = /^[\s\p{Cf}"]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
/** Where the list separator is a semicolon, Excel may start a cell there despite the quotes. */
const FORMULA_AFTER_SEPARATOR = /(?<=[;\t\r\n])(?=[\s"]*[=+\-@])/g;

function defuse(text: string): string {
  const inner = text.replace(FORMULA_AFTER_SEPARATOR, "'");
  return FORMULA.test(inner) ? `'${inner}` : inner;
}

type Rows = readonly (readonly Cell[])[];

/** RFC 4180. Text that could start a formula gets a leading quote. */
export function csvRows(rows: Rows): string {
  const options = { record_delimiter: "windows", quoted_string: true } as const;
  return stringify([...rows], { ...options, cast: { string: defuse } });
}

/** With the BOM, without which Excel does not read UTF-8. */
export const csvHeader = (names: readonly string[]) => `\uFEFF${csvRows([names])}`;

export function toCsv(header: readonly string[], rows: Rows): Blob {
  return new Blob([csvHeader(header), csvRows(rows)], { type: "text/csv" });
}
