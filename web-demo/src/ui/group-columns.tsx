import { CURVE_NAMES, type Group } from "@anonattest/api";
import { Link } from "react-router";
import { formatNumber } from "../lib/format.js";
import { groupPath } from "../lib/paths.js";
import { SCHEME_NAMES } from "../lib/vocabulary.js";
import type { Column } from "./table.js";

/** Those that every table of groups has. */
export const GROUP_COLUMNS = {
  name: { header: "Group", cell: ({ name }) => <Link to={groupPath(name)}>{name}</Link> },
  scheme: { header: "Scheme", fit: "line", cell: ({ scheme }) => SCHEME_NAMES[scheme] },
  curve: { header: "Curve", fit: "line", cell: ({ curve }) => CURVE_NAMES[curve] },
  members: {
    header: "Members",
    fit: "end",
    cell: ({ imported, members }) =>
      imported ? <span className="muted">Imported</span> : formatNumber(members),
  },
} satisfies Record<string, Column<Group>>;
