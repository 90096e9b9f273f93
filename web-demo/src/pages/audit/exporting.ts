import { API_LIMITS, type AuditEntry, type Input } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { csvHeader, csvRows } from "@anonattest/csv";
import { formatCount } from "../../lib/format.js";
import type { TaskContext } from "../../lib/use-task.js";

export const FORMATS = {
  csv: {
    header: csvHeader(["sequence", "time_utc", "actor", "action", "group", "reason", "details"]),
    encode: (entries: AuditEntry[]) =>
      csvRows(
        entries.map(({ sequence, at, actor, action, group, reason, details }) => [
          sequence,
          at,
          actor,
          action,
          group,
          reason,
          JSON.stringify(details),
        ]),
      ),
  },
  jsonl: {
    header: "",
    encode: (entries: AuditEntry[]) =>
      entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""),
  },
};

/** Every entry that matches, the newest first, and not only those on the screen. */
export async function exportAudit(
  client: Client,
  input: Input<"listAudit">,
  format: keyof typeof FORMATS,
  { signal, report }: TaskContext,
): Promise<{ file: Blob; count: number }> {
  const { header, encode } = FORMATS[format];
  const parts = [new Blob([header])];
  let count = 0;
  let newest: number | undefined;
  let cursor: string | undefined;
  do {
    const { items, next } = await client.listAudit(
      { ...input, limit: API_LIMITS.page, cursor },
      { signal },
    );
    parts.push(new Blob([encode(items)]));
    count += items.length;
    cursor = next;
    newest ??= items[0]?.sequence;
    // Sequences run down to 1, so this is the share of the log that has been passed.
    const fraction = newest && 1 - (items.at(-1)?.sequence ?? 0) / newest;
    report({ label: `Exported ${formatCount(count, "entry", "entries")}`, fraction });
  } while (cursor !== undefined);
  return { file: new Blob(parts), count };
}
