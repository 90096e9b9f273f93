import type { AuditEntry } from "@anonattest/api";
import { ChevronRight, Download, ScrollText, SearchX } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { useBackend } from "../../backend/backend.js";
import { usePages } from "../../backend/use-pages.js";
import { describeEvent } from "../../lib/audit-events.js";
import { download } from "../../lib/download.js";
import { formatCount } from "../../lib/format.js";
import { useDebounced } from "../../lib/use-debounced.js";
import { useTask } from "../../lib/use-task.js";
import { Button } from "../../ui/button.js";
import { Menu } from "../../ui/menu.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty, LoadMore } from "../../ui/states.js";
import { Table } from "../../ui/table.js";
import { TaskStatus } from "../../ui/task-status.js";
import { ExactTime } from "../../ui/time.js";
import { toast } from "../../ui/toast.js";
import { EntryDialog } from "./entry-dialog.js";
import { exportAudit, type FORMATS } from "./exporting.js";
import { FilterBar } from "./filter-bar.js";
import { type Filters, filtersIn, inputOf } from "./filters.js";

const PAGE_SIZE = 50;

function Entries({ entries }: { entries: AuditEntry[] }) {
  const [opened, setOpened] = useState<AuditEntry>();
  return (
    <>
      <Table
        label="Audit log"
        rows={entries}
        keyOf={({ sequence }) => sequence}
        columns={[
          {
            header: "Event",
            cell: (entry) => (
              <>
                <strong>{describeEvent(entry)}</strong>
                {entry.reason && <p className="muted small clamped">{entry.reason}</p>}
              </>
            ),
          },
          { header: "Group", fit: "name", cell: ({ group }) => group },
          { header: "By", fit: "name", cell: ({ actor }) => actor },
          { header: "Time", fit: "line", cell: ({ at }) => <ExactTime at={at} /> },
          {
            header: "Details",
            fit: "end",
            isHeaderHidden: true,
            cell: (entry) => (
              <Button
                variant="quiet"
                isCompact
                aria-label={`Details of entry ${entry.sequence}`}
                onClick={() => setOpened(entry)}
              >
                Details <ChevronRight />
              </Button>
            ),
          },
        ]}
      />
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function NoEntries({ onClear }: { onClear: (() => void) | undefined }) {
  if (onClear) {
    return (
      <Empty
        icon={SearchX}
        title="No entry matches"
        actions={<Button onClick={onClear}>Clear the filters</Button>}
      />
    );
  }
  return (
    <Empty icon={ScrollText} title="Nothing has happened yet">
      Creating a group, enrolling a device and revoking one each leave an entry here.
    </Empty>
  );
}

export default function AuditPage() {
  const { client } = useBackend();
  const [parameters, setParameters] = useSearchParams();
  const filters = filtersIn(parameters);
  const input = inputOf({ ...filters, search: useDebounced(filters.search) });
  const query = usePages("listAudit", { ...input, limit: PAGE_SIZE }, { keepsPrevious: true });
  const task = useTask();

  function setFilters(next: Partial<Filters>): void {
    setParameters(
      Object.entries(next).filter(([, value]) => value),
      { replace: true },
    );
  }

  const exportAs = (format: keyof typeof FORMATS) => () =>
    task.run("Exporting", async (context) => {
      const { file, count } = await exportAudit(client, inputOf(filters), format, context);
      download(`audit.${format}`, file);
      toast(`Exported ${formatCount(count, "entry", "entries")}.`);
    });
  const formats = [
    { label: "CSV, for a spreadsheet", onSelect: exportAs("csv") },
    { label: "JSON Lines, for a program", onSelect: exportAs("jsonl") },
  ];

  return (
    <Page
      title="Audit log"
      lead="Every change to the store: who made it, when and why. The newest is first."
      actions={
        <Menu icon={Download} items={formats}>
          Export
        </Menu>
      }
    >
      <FilterBar filters={filters} onChange={setFilters} />
      <TaskStatus task={task} />
      <Card>
        <Await query={query} what="the log">
          {(entries) =>
            entries.length > 0 ? (
              <Entries entries={entries} />
            ) : (
              <NoEntries onClear={parameters.size > 0 ? () => setFilters({}) : undefined} />
            )
          }
        </Await>
      </Card>
      <LoadMore query={query} />
    </Page>
  );
}
