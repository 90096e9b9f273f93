import { stringify } from "csv-stringify/browser/esm/sync";

export type Cell = string | number | undefined;

/** Spreadsheets skip white space, and some take the full-width signs too. */
const FORMULA = /^[\s\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r\n]/u;
/** Where the list separator is a semicolon, Excel may start a cell there despite the quotes. */
const FORMULA_AFTER_SEPARATOR = /(?<=[;\t\r\n])(?=[\s"]*[=+\-@])/g;

function defuse(text: string): string {
  const inner = text.replace(FORMULA_AFTER_SEPARATOR, "'");
  return FORMULA.test(inner) ? `'${inner}` : inner;
}

/** RFC 4180, with the BOM that Excel needs. Text that could start a formula gets a leading quote. */
export function toCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): Blob {
  const options = { bom: true, record_delimiter: "windows", quoted_string: true } as const;
  const text = stringify([header, ...rows], { ...options, cast: { string: defuse } });
  return new Blob([text], { type: "text/csv" });
}
