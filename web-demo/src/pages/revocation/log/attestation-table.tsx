import type { Group, LoggedAttestation } from "@anonattest/api";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useIsAdmin } from "../../../backend/backend.js";
import { VerdictBadge } from "../../../ui/badge.js";
import { Button } from "../../../ui/button.js";
import { abbreviate } from "../../../ui/copy.js";
import { Menu } from "../../../ui/menu.js";
import { Table } from "../../../ui/table.js";
import { ExactTime } from "../../../ui/time.js";
import { waysFromLog } from "../obstacles.js";
import { RevokeDialog } from "../revoke-dialog.js";
import { AttestationDialog } from "./attestation-dialog.js";

const DIGITS = 12;

interface Opened {
  id: string;
  /** Without it, the details are shown. */
  by?: "signature" | "pseudonym";
}

export function AttestationTable({ group, rows }: { group: Group; rows: LoggedAttestation[] }) {
  const [opened, setOpened] = useState<Opened>();
  const onClose = () => setOpened(undefined);
  const ways = useIsAdmin() ? waysFromLog(group) : [];

  const actionsOf = ({ id, status }: LoggedAttestation) => (
    <span className="row-actions">
      {status === "valid" && ways.length > 0 && (
        <Menu
          isCompact
          aria-label={`Revoke the maker of ${abbreviate(id, DIGITS)}`}
          items={ways.map((by) => ({ label: `By ${by}`, onSelect: () => setOpened({ id, by }) }))}
        >
          Revoke
        </Menu>
      )}
      <Button
        variant="quiet"
        isCompact
        aria-label={`Details of ${abbreviate(id, DIGITS)}`}
        onClick={() => setOpened({ id })}
      >
        Details <ChevronRight />
      </Button>
    </span>
  );

  return (
    <>
      <Table
        label="Attestations"
        rows={rows}
        keyOf={({ id }) => id}
        columns={[
          {
            header: "Verdict",
            fit: "line",
            cell: ({ status }) => <VerdictBadge status={status} />,
          },
          { header: "Time", cell: ({ at }) => <ExactTime at={at} /> },
          { header: "Id", cell: ({ id }) => <code>{abbreviate(id, DIGITS)}</code> },
          group.basename !== undefined && {
            header: "Subject",
            cell: ({ subject }) => subject && <code>{abbreviate(subject, DIGITS)}</code>,
          },
          rows.some(({ audience }) => audience) && {
            header: "Audience",
            cell: ({ audience }) => audience && <span className="clamped">{audience}</span>,
          },
          { header: "Actions", fit: "end", isHeaderHidden: true, cell: actionsOf },
        ]}
      />
      {opened?.by ? (
        <RevokeDialog {...{ group, onClose }} target={{ by: opened.by, attestation: opened.id }} />
      ) : (
        opened && (
          <AttestationDialog
            {...{ ways, onClose }}
            id={opened.id}
            onRevoke={(by) => setOpened({ ...opened, by })}
          />
        )
      )}
    </>
  );
}
