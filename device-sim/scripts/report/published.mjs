// Where the report's figures are committed.

import { curveTablesOf } from "./curve-tables.mjs";
import { TITLES } from "./markdown.mjs";
import { SCOTT } from "./scott.mjs";
import { tablesOf } from "./tables.mjs";

/** Each page, and what makes its tables. */
export const PAGES = {
  "docs/firmware-curves.md": (report) => [...tablesOf(report), ...curveTablesOf(report)],
};

export const FIGURES_FILE = "device-sim/figures.json";

function coreFigures(core, figures) {
  const { compiler, flags, operations, "bls12-381": onBls } = figures;
  const onFp256bn = Object.fromEntries(Object.keys(onBls).map((field) => [field, figures[field]]));
  const protocols = { fp256bn: onFp256bn, "bls12-381": onBls };
  return { name: TITLES[core], compiler, flags, operations, protocols };
}

/** The contents of that file, as docs/firmware-curves.md describes them. */
export const figuresOf = (report) => ({
  format: "anonattest-firmware-figures",
  version: 1,
  cores: Object.fromEntries(
    Object.keys(TITLES).map((core) => [core, coreFigures(core, report[core])]),
  ),
  scott: SCOTT,
});
