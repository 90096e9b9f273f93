/** An imported group gets its revocations from its issuer. */

import type { Group, ListKind } from "@anonattest/api";
import { Upload } from "lucide-react";
import { useState } from "react";
import { useBackend } from "../../../backend/backend.js";
import { useRefresh } from "../../../backend/queries.js";
import { decodeOneOf } from "../../../files/index.js";
import { formatNumber } from "../../../lib/format.js";
import { Problem } from "../../../lib/problem.js";
import { useTask } from "../../../lib/use-task.js";
import { LIST_KINDS, LISTS } from "../../../lib/vocabulary.js";
import { Button } from "../../../ui/button.js";
import { Dialog, DialogActions, FormDialog } from "../../../ui/dialog.js";
import { Facts } from "../../../ui/facts.js";
import { FileField } from "../../../ui/file-field.js";
import { Warnings } from "../../../ui/notice.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { useListDoubt } from "../../../ui/use-list-doubt.js";
import { check } from "../evidence/checker.js";

function kindsOf({ scheme, basename }: Group): ListKind[] {
  return LIST_KINDS.filter((kind) =>
    kind === "verifierRl" ? basename : scheme === "epid" || kind === "privRl",
  );
}

function outcomeOf(before: Group, after: Group, kind: ListKind): string {
  const { version = 0 } = after.lists[kind] ?? {};
  const isSame = version === before.lists[kind]?.version;
  return `${isSame ? "Unchanged, at" : "Now at"} version ${formatNumber(version)}`;
}

function UploadDialog({ group, onClose }: { group: Group; onClose(): void }) {
  const { client } = useBackend();
  const refresh = useRefresh();
  const task = useTask();
  const doubt = useListDoubt();
  const [files, setFiles] = useState<{ [Kind in ListKind]?: File | undefined }>({});
  const [result, setResult] = useState<{ outcomes: Record<string, string>; warnings: string[] }>();

  const upload = () =>
    task.run("Checking the lists", async ({ signal, report }) => {
      const given = LIST_KINDS.filter((kind) => files[kind]);
      if (given.length === 0) throw new Problem("No list is given", "Choose at least one file");
      const lists: { [Kind in ListKind]?: Uint8Array } = {};
      const current = await client.getSnapshot({ name: group.name }, { signal });
      for (const kind of given) {
        const { bytes } = await decodeOneOf(files[kind] as File, [kind], group.scheme, signal);
        await check({ signal }, LISTS[kind].name, (worker) =>
          worker.checkList(current, kind, bytes),
        );
        lists[kind] = bytes;
      }
      doubt.vet(group.scheme, lists.privRl);
      report({ label: "Uploading the lists" });
      const after = await client
        .updateLists({ name: group.name, ...lists }, { signal })
        .finally(refresh);
      const outcomes = given.map((kind) => [LISTS[kind].name, outcomeOf(group, after, kind)]);
      setResult({ outcomes: Object.fromEntries(outcomes), warnings: after.warnings });
    });

  if (result) {
    return (
      <Dialog title="The lists were accepted" onClose={onClose}>
        <Facts facts={result.outcomes} />
        <Warnings warnings={result.warnings} />
        <DialogActions>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Upload newer lists"
      lead={`Give any that the issuer of ${group.name} has published since. All are taken, or none.`}
      action="Upload"
      isBusy={!!task.progress}
      onSubmit={upload}
      onClose={onClose}
    >
      {kindsOf(group).map((kind) => (
        <FileField
          key={kind}
          label={LISTS[kind].name}
          isOptional
          hint={kind === "verifierRl" && "Its entries are added to those here."}
          value={files[kind]}
          onChange={(file) => {
            if (kind === "privRl") doubt.reset();
            setFiles({ ...files, [kind]: file });
          }}
        />
      ))}
      {doubt.toggle}
      <TaskStatus task={task} />
    </FormDialog>
  );
}

export function UploadLists({ group }: { group: Group }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        Upload newer lists
      </Button>
      {isOpen && <UploadDialog group={group} onClose={() => setOpen(false)} />}
    </>
  );
}
