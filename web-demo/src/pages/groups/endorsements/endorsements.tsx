import type { Endorsement, Group } from "@anonattest/api";
import { Cpu, Plus } from "lucide-react";
import { useState } from "react";
import { useIsAdmin } from "../../../backend/backend.js";
import { usePages } from "../../../backend/use-pages.js";
import { formatCount } from "../../../lib/format.js";
import { Button } from "../../../ui/button.js";
import { abbreviate, Hex } from "../../../ui/copy.js";
import { Card } from "../../../ui/page.js";
import { Await, Empty, LoadMore } from "../../../ui/states.js";
import { type Column, Table } from "../../../ui/table.js";
import { RelativeTime } from "../../../ui/time.js";
import { ActionDialog } from "../action-dialog.js";
import { AllowDialog } from "./allow-dialog.js";

const DIGITS = 16;
const KINDS = { key: "Chip", root: "Maker’s root" };

const COLUMNS: Column<Endorsement>[] = [
  {
    header: "Fingerprint",
    fit: "line",
    cell: ({ fingerprint }) => <Hex value={fingerprint} what="fingerprint" digits={DIGITS} />,
  },
  { header: "Kind", fit: "line", cell: ({ kind }) => KINDS[kind] },
  { header: "Label", cell: ({ label }) => label },
  { header: "Cap", fit: "line", cell: ({ maxKeys }) => formatCount(maxKeys, "key") },
  { header: "Allowed", fit: "line", cell: ({ createdAt }) => <RelativeTime at={createdAt} /> },
];

const removeColumn = (onRemove: (row: Endorsement) => void): Column<Endorsement> => ({
  header: "Action",
  isHeaderHidden: true,
  fit: "end",
  cell: (row) => (
    <Button
      isCompact
      aria-label={`Remove ${abbreviate(row.fingerprint, DIGITS)}`}
      onClick={() => onRemove(row)}
    >
      Remove
    </Button>
  ),
});

function RemoveDialog(props: { name: string; row: Endorsement; onClose(): void }) {
  const { name, row, onClose } = props;
  const { fingerprint } = row;
  const what = KINDS[row.kind].toLowerCase();
  return (
    <ActionDialog
      title={`Remove this ${what}?`}
      lead="It no longer lets a chip enrol. Devices that have enrolled stay members: to stop one, revoke it."
      action="Remove"
      isDangerous
      change={async (client) => {
        await client.removeEndorsement({ name, fingerprint });
        return `Removed the ${what}.`;
      }}
      onClose={onClose}
    >
      <Hex value={fingerprint} what="fingerprint" />
    </ActionDialog>
  );
}

export function Endorsements({ group }: { group: Group }) {
  const { name } = group;
  const isAdmin = useIsAdmin();
  const query = usePages("listEndorsements", { name });
  const [isAllowing, setAllowing] = useState(false);
  const [removing, setRemoving] = useState<Endorsement>();
  const table = (rows: Endorsement[]) => (
    <Table
      label="Allowed chips"
      columns={[...COLUMNS, isAdmin && removeColumn(setRemoving)]}
      rows={rows}
      keyOf={({ fingerprint }) => fingerprint}
    />
  );
  return (
    <Card
      title="Allowed chips"
      lead="A TPM or secure element on this list enrols by its endorsement key, without a token."
      actions={
        isAdmin && (
          <Button variant="primary" icon={Plus} onClick={() => setAllowing(true)}>
            Allow chips
          </Button>
        )
      }
    >
      <Await query={query} what="the allowed chips">
        {(rows) =>
          rows.length > 0 ? table(rows) : <Empty icon={Cpu} title="No chip is allowed" />
        }
      </Await>
      <LoadMore query={query} />
      {isAllowing && <AllowDialog group={group} onClose={() => setAllowing(false)} />}
      {removing && (
        <RemoveDialog name={name} row={removing} onClose={() => setRemoving(undefined)} />
      )}
    </Card>
  );
}
