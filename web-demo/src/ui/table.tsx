import type { Key, ReactNode } from "react";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** "line" never wraps, and "name" only when long. "end" is a line at the right, as for numbers. */
  fit?: "line" | "name" | "end";
  /** For a column of buttons. */
  isHeaderHidden?: boolean;
}

interface TableProps<Row> {
  label: string;
  /** One that is `false` is left out. The first names its row. */
  columns: readonly (Column<Row> | false)[];
  rows: readonly Row[];
  keyOf(row: Row): Key;
}

export function Table<Row>({ label, rows, keyOf, ...props }: TableProps<Row>) {
  const columns = props.columns.filter((column) => column !== false);
  return (
    <div className="table-frame">
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, fit, isHeaderHidden }) => (
              <th key={header} scope="col" data-fit={fit}>
                <span className={isHeaderHidden ? "visually-hidden" : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(({ header, cell, fit, isHeaderHidden }) => (
                <td key={header} data-fit={fit} data-label={isHeaderHidden ? undefined : header}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
