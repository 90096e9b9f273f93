import { CURVE_NAMES, type Group } from "@anonattest/api";
import { Boxes, Import, Plus, SearchX } from "lucide-react";
import { useNavigate, useSearchParams } from "react-router";
import { useIsAdmin } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { groupPath } from "../../lib/paths.js";
import { GROUP_STATUSES, SCHEME_NAMES } from "../../lib/vocabulary.js";
import { Badge, GroupBadge } from "../../ui/badge.js";
import { Button } from "../../ui/button.js";
import { TextField } from "../../ui/fields.js";
import { GROUP_COLUMNS } from "../../ui/group-columns.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { type Column, Table } from "../../ui/table.js";
import { RelativeTime } from "../../ui/time.js";
import { toast } from "../../ui/toast.js";
import { CreateDialog } from "./create-dialog.js";
import { ImportDialog } from "./importing/import-dialog.js";

const MOST_WITHOUT_FILTER = 8;

const COLUMNS: Column<Group>[] = [
  GROUP_COLUMNS.name,
  GROUP_COLUMNS.scheme,
  GROUP_COLUMNS.curve,
  {
    header: "Status",
    fit: "line",
    cell: ({ status, successor }) => (
      <>
        <GroupBadge status={status} /> {successor && <Badge>Rolled over</Badge>}
      </>
    ),
  },
  {
    header: "Attestations",
    fit: "line",
    cell: ({ basename }) => (basename ? "Pseudonymous" : "Unlinkable"),
  },
  GROUP_COLUMNS.members,
  { header: "Added", fit: "end", cell: ({ createdAt }) => <RelativeTime at={createdAt} /> },
];

function matches({ name, id, scheme, curve, status, imported }: Group, filter: string): boolean {
  const facts = [
    name,
    SCHEME_NAMES[scheme],
    CURVE_NAMES[curve],
    GROUP_STATUSES[status].name,
    imported && "imported",
  ];
  const text = facts.filter(Boolean).join(" ").toLowerCase();
  const words = filter.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word) || word === id);
}

function FilteredTable({ groups }: { groups: Group[] }) {
  const [search, setSearch] = useSearchParams();
  const filter = search.get("filter") ?? "";
  const rows = groups.filter((group) => matches(group, filter));
  return (
    <Card>
      {(search.has("filter") || groups.length > MOST_WITHOUT_FILTER) && (
        <TextField
          label="Filter the groups"
          isLabelHidden
          type="search"
          placeholder="Filter by name, scheme, status or id"
          value={filter}
          onChange={(text) => setSearch({ filter: text }, { replace: true })}
        />
      )}
      {rows.length > 0 ? (
        <Table label="Groups" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />
      ) : (
        <Empty icon={SearchX} title="No group matches" />
      )}
    </Card>
  );
}

function NoGroups() {
  return (
    <Card>
      <Empty icon={Boxes} title="No groups yet">
        {useIsAdmin()
          ? "Create a group to enrol your own devices, or import one to verify someone else’s."
          : "An admin can create or import one."}
      </Empty>
    </Card>
  );
}

export function GroupList() {
  const isAdmin = useIsAdmin();
  const query = useGroups();
  const navigate = useNavigate();
  const [search, setSearch] = useSearchParams();
  const show = (dialog: Record<string, string>) => {
    const filter = search.get("filter");
    setSearch({ ...(filter && { filter }), ...dialog }, { replace: true });
  };
  const dialog = {
    groups: query.data ?? [],
    onClose: () => show({}),
    onAdded({ name, imported, warnings }: Group) {
      toast(`${imported ? "Imported" : "Created"} the group ${name}.`);
      show({});
      navigate(groupPath(name), { state: { warnings } });
    },
  };

  return (
    <Page
      title="Groups"
      lead="A group is a crowd of devices under one public key. A verifier learns only the group."
      actions={
        isAdmin && (
          <>
            <Button icon={Import} onClick={() => show({ import: "" })}>
              Import
            </Button>
            <Button variant="primary" icon={Plus} onClick={() => show({ create: "" })}>
              Create a group
            </Button>
          </>
        )
      }
    >
      <Await query={query} what="the groups">
        {(loaded) => (loaded.length > 0 ? <FilteredTable groups={loaded} /> : <NoGroups />)}
      </Await>
      {isAdmin && search.has("create") && <CreateDialog {...dialog} />}
      {isAdmin && search.has("import") && <ImportDialog {...dialog} />}
    </Page>
  );
}
