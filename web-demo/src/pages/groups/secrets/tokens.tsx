import type { EnrolmentToken, Group } from "@anonattest/api";
import { Plus, Ticket } from "lucide-react";
import { useState } from "react";
import { IS_SERVED, useIsAdmin } from "../../../backend/backend.js";
import { usePages } from "../../../backend/use-pages.js";
import type { Tone } from "../../../lib/vocabulary.js";
import { Badge } from "../../../ui/badge.js";
import { Button } from "../../../ui/button.js";
import { Hex } from "../../../ui/copy.js";
import { Card } from "../../../ui/page.js";
import { Await, Empty, LoadMore } from "../../../ui/states.js";
import { type Column, Table } from "../../../ui/table.js";
import { RelativeTime } from "../../../ui/time.js";
import { ActionDialog } from "../action-dialog.js";
import { TokensDialog } from "./tokens-dialog.js";

const PAGE_ROWS = 25;
const ID_DIGITS = 16;
const PURPOSE = IS_SERVED
  ? "Each admits one device."
  : "Each admits one device. In this demo only the simulated devices can enrol, and they fetch their own.";

const STATUSES: Record<EnrolmentToken["status"], { name: string; tone: Tone }> = {
  open: { name: "Open", tone: "accent" },
  used: { name: "Used", tone: "good" },
  expired: { name: "Expired", tone: "neutral" },
  void: { name: "Void", tone: "neutral" },
};

const COLUMNS: Column<EnrolmentToken>[] = [
  { header: "Id", fit: "line", cell: ({ id }) => <Hex value={id} what="id" digits={ID_DIGITS} /> },
  { header: "Label", cell: ({ label }) => label },
  {
    header: "Status",
    fit: "line",
    cell: ({ status }) => <Badge tone={STATUSES[status].tone}>{STATUSES[status].name}</Badge>,
  },
  { header: "Made", fit: "line", cell: ({ createdAt }) => <RelativeTime at={createdAt} /> },
  {
    header: "Expires",
    fit: "line",
    cell: ({ status, expiresAt }) =>
      (status === "open" || status === "expired") && <RelativeTime at={expiresAt} />,
  },
];

export function Tokens({ group }: { group: Group }) {
  const { name } = group;
  const isAdmin = useIsAdmin();
  const isActive = group.status === "active";
  const query = usePages("listTokens", { name, limit: PAGE_ROWS }, { isLive: true });
  const [isMaking, setMaking] = useState(false);
  const [voiding, setVoiding] = useState<string>();
  const voidColumn: Column<EnrolmentToken> = {
    header: "Action",
    isHeaderHidden: true,
    fit: "end",
    cell: ({ id, status }) =>
      status === "open" && (
        <Button isCompact aria-label={`Void token ${id}`} onClick={() => setVoiding(id)}>
          Void
        </Button>
      ),
  };

  return (
    <Card
      title="Enrolment tokens"
      lead={isActive ? PURPOSE : "Only an active group makes or takes tokens."}
      actions={
        isAdmin &&
        isActive && (
          <Button variant="primary" icon={Plus} onClick={() => setMaking(true)}>
            Make tokens
          </Button>
        )
      }
    >
      <Await query={query} what="the tokens">
        {(rows) =>
          rows.length > 0 ? (
            <Table
              label="Enrolment tokens"
              columns={[...COLUMNS, isAdmin && voidColumn]}
              rows={rows}
              keyOf={({ id }) => id}
            />
          ) : (
            <Empty icon={Ticket} title="No tokens yet" />
          )
        }
      </Await>
      <LoadMore query={query} />
      {isMaking && <TokensDialog group={group} onClose={() => setMaking(false)} />}
      {voiding && (
        <ActionDialog
          title="Void this token?"
          lead="It will admit no device. This cannot be undone, but you can make another."
          action="Void"
          isDangerous
          change={(client) =>
            client.voidToken({ name, id: voiding }).then(() => "Voided the token.")
          }
          onClose={() => setVoiding(undefined)}
        >
          <code>{voiding}</code>
        </ActionDialog>
      )}
    </Card>
  );
}
