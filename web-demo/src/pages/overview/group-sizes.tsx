import type { Group, ListKind } from "@anonattest/api";
import { formatNumber } from "../../lib/format.js";
import { LIST_KINDS, LISTS } from "../../lib/vocabulary.js";
import { GroupBadge } from "../../ui/badge.js";
import { ButtonLink } from "../../ui/button.js";
import { GROUP_COLUMNS } from "../../ui/group-columns.js";
import { Card } from "../../ui/page.js";
import { type Column, Table } from "../../ui/table.js";

const MOST_SHOWN = 8;

function sizeColumn(kind: ListKind): Column<Group> {
  return {
    header: LISTS[kind].holds,
    fit: "end",
    cell({ lists }) {
      const list = lists[kind];
      if (list) return formatNumber(list.count);
      return (
        <span className="muted" role="img" aria-label="No such list" title="No such list">
          –
        </span>
      );
    },
  };
}

const COLUMNS: Column<Group>[] = [
  GROUP_COLUMNS.name,
  GROUP_COLUMNS.scheme,
  GROUP_COLUMNS.curve,
  { header: "Status", fit: "line", cell: ({ status }) => <GroupBadge status={status} /> },
  GROUP_COLUMNS.members,
  ...LIST_KINDS.map(sizeColumn),
];

export function GroupSizes({ groups }: { groups: Group[] }) {
  const largest = groups.toSorted((one, other) => other.members - one.members).slice(0, MOST_SHOWN);
  const which =
    groups.length > MOST_SHOWN
      ? `The ${MOST_SHOWN} largest of ${formatNumber(groups.length)}`
      : "Each group";
  return (
    <Card
      title="Groups"
      lead={`${which}, and how many keys, signatures, pseudonyms and groups its lists revoke`}
      actions={
        <ButtonLink to="/groups" variant="quiet" isCompact>
          Manage
        </ButtonLink>
      }
    >
      <Table
        label="Groups and their lists"
        columns={COLUMNS}
        rows={largest}
        keyOf={({ name }) => name}
      />
    </Card>
  );
}
