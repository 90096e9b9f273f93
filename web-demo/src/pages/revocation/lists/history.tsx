import type { AuditEntry, Group, ListKind } from "@anonattest/api";
import { History as HistoryIcon } from "lucide-react";
import { useEffect } from "react";
import { usePages } from "../../../backend/use-pages.js";
import { describeEvent } from "../../../lib/audit-events.js";
import { formatNumber } from "../../../lib/format.js";
import { auditPath } from "../../../lib/paths.js";
import { ButtonLink } from "../../../ui/button.js";
import { Card } from "../../../ui/page.js";
import { Await, Empty, LoadMore } from "../../../ui/states.js";
import { type Column, Table } from "../../../ui/table.js";
import { ExactTime } from "../../../ui/time.js";

const PAGE_SIZE = 10;

function columnsFor(name: string): Column<AuditEntry>[] {
  return [
    {
      header: "Version",
      fit: "line",
      cell: ({ version = 0 }) => <strong>Version {formatNumber(version)}</strong>,
    },
    {
      header: "Change",
      cell: (entry) => (
        <>
          {describeEvent(entry)}
          {entry.group && entry.group !== name && <span className="muted"> · {entry.group}</span>}
          {entry.reason && (
            <p className="muted small clamped" title={entry.reason}>
              {entry.reason}
            </p>
          )}
        </>
      ),
    },
    { header: "By", fit: "name", cell: ({ actor }) => actor },
    { header: "Time", fit: "line", cell: ({ at }) => <ExactTime at={at} /> },
    {
      header: "Entries",
      fit: "end",
      cell: ({ details: { count } }) => typeof count === "number" && formatNumber(count),
    },
  ];
}

export function History(props: { group: Group; list: ListKind; version: number }) {
  const { group, list, version } = props;
  const query = usePages("listAudit", { name: group.name, list, limit: PAGE_SIZE });
  const { refetch } = query;
  // biome-ignore lint/correctness/useExhaustiveDependencies: someone else may publish a version
  useEffect(() => void refetch({ cancelRefetch: false }), [refetch, version]);
  return (
    <>
      <Card
        title="Version history"
        lead="Each change publishes the next version. Only the latest file is kept."
        actions={
          <ButtonLink to={auditPath(group.name)} variant="quiet" isCompact>
            Audit log
          </ButtonLink>
        }
      >
        <Await query={query} what="the history">
          {(entries) =>
            entries.length > 0 ? (
              <Table
                label="Versions"
                columns={columnsFor(group.name)}
                rows={entries}
                keyOf={({ sequence }) => sequence}
              />
            ) : (
              <Empty icon={HistoryIcon} title="No change is recorded" />
            )
          }
        </Await>
      </Card>
      <LoadMore query={query} />
    </>
  );
}
