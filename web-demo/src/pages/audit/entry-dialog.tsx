import type { AuditEntry } from "@anonattest/api";
import { describeEvent } from "../../lib/audit-events.js";
import { CodeBlock } from "../../ui/copy.js";
import { Dialog } from "../../ui/dialog.js";
import { Facts } from "../../ui/facts.js";
import { ExactTime } from "../../ui/time.js";

export function EntryDialog({ entry, onClose }: { entry: AuditEntry; onClose(): void }) {
  const { sequence, at, actor, action, group, reason, details } = entry;
  return (
    <Dialog
      title={describeEvent(entry)}
      lead={`Entry ${sequence} of the audit log`}
      onClose={onClose}
    >
      <Facts
        facts={{
          Time: <ExactTime at={at} />,
          By: actor,
          Action: <code>{action}</code>,
          Group: group,
          Reason: reason,
        }}
      />
      {Object.keys(details).length > 0 && (
        <CodeBlock text={JSON.stringify(details, null, 2)} what="details" />
      )}
    </Dialog>
  );
}
