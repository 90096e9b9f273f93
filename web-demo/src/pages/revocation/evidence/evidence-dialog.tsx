import type { Group } from "@anonattest/api";
import { useEffect, useState } from "react";
import { useBackend } from "../../../backend/backend.js";
import { useTask } from "../../../lib/use-task.js";
import { FormDialog } from "../../../ui/dialog.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { RevokeDialog } from "../revoke-dialog.js";
import { type Target, wipe } from "../target.js";
import { KeyFields, PseudonymFields, RequestFields, SignatureFields } from "./evidence-fields.js";
import { BLANK_FORM, type EvidenceKind } from "./form.js";
import { readEvidence } from "./reading.js";

const FORMS = {
  key: {
    title: "Revoke a leaked key",
    lead: "It is checked in this browser, and sent only when you confirm.",
    Fields: KeyFields,
  },
  signature: {
    title: "Revoke a signature",
    lead: "It is verified against its message first, whichever SigRL it was made against.",
    Fields: SignatureFields,
  },
  pseudonym: {
    title: "Revoke a pseudonym",
    lead: "Under the group’s basename, each member always shows the same one.",
    Fields: PseudonymFields,
  },
  request: {
    title: "Carry out a request file",
    lead: "A file of Intel’s revokekey, revokesig or revokegrp. Its records name their own groups. All are carried out, or none.",
    Fields: RequestFields,
  },
};

interface EvidenceDialogProps {
  kind: EvidenceKind;
  group: Group;
  groups: readonly Group[];
  onClose(): void;
}

/** Takes the evidence, checks it, and goes on to the confirmation. */
export function EvidenceDialog({ kind, group, groups, onClose }: EvidenceDialogProps) {
  const { client } = useBackend();
  const [form, setForm] = useState(BLANK_FORM);
  const [target, setTarget] = useState<Target>();
  const task = useTask();
  useEffect(() => () => target && wipe(target), [target]);

  if (target) return <RevokeDialog {...{ group, target, onClose }} />;

  const read = () =>
    task.run("Checking the evidence", async ({ signal }) => {
      const key = await client.getGroupKey({ name: group.name }, { signal });
      setTarget(await readEvidence(kind, { form, group: key, groups, signal }));
    });
  const { Fields, ...heading } = FORMS[kind];
  return (
    <FormDialog
      {...heading}
      action="Continue"
      isBusy={!!task.progress}
      onSubmit={read}
      onClose={onClose}
    >
      <Fields scheme={group.scheme} form={form} onChange={setForm} />
      <TaskStatus task={task} />
    </FormDialog>
  );
}
