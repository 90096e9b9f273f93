// Writing figures as Markdown tables, and placing those in a page.

export const TITLES = {
  "cortex-m4": "Cortex-M4",
  "cortex-m0plus": "Cortex-M0+",
  rv32imac: "RV32IMAC",
};

export const whole = (value) => value.toLocaleString("en-US");
export const millions = (value) => `${(value / 1e6).toFixed(value < 1e8 ? 2 : 1)}M`;
export const code = (words) => words.map((word) => `\`${word}\``).join(", ");

/** A row of a field: its label, how to write it, and the figures of others, if any. */
export const row = (label, field, format, ...others) => [
  `${label} (\`${field}\`)`,
  (figures) => format(figures[field]),
  ...others,
];

export function table(head, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`.replaceAll("  ", " ");
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

/** A table of such rows, with a column for each core of `report`. */
export const tableByCore = (report, title, rows, ...others) =>
  table(
    [title, ...Object.values(TITLES), ...others],
    rows.map(([label, cell, ...rest]) => [
      label,
      ...Object.keys(TITLES).map((core) => cell(report[core])),
      ...rest,
    ]),
  );

/** The same table in columns, for a terminal. */
export function aligned(markdown) {
  const [head, , ...body] = markdown.replaceAll("`", "").split("\n");
  const rows = [head, ...body].map((line) => line.split("|").slice(1, -1));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const pad = (cell, column) => cell.padEnd(widths[column]);
  return rows.map((cells) => cells.map(pad).join("").trim()).join("\n");
}

/** The page, with each table in place of the one that begins with the same cell. */
export function withTables(page, tables) {
  const firstCell = (text) => text.split("|")[1];
  return page.replace(
    /^\|.*(\n\|.*)+/gm,
    (old) => tables.find((fresh) => firstCell(fresh) === firstCell(old)) ?? old,
  );
}
