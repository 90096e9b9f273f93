import { useEffect, useState } from "react";
import { useBackend } from "../../../backend/backend.js";
import { useRefresh } from "../../../backend/queries.js";
import { filesWorker } from "../../../files/index.js";
import { NO_BASENAME, readBasename } from "../../../lib/basename.js";
import type { GroupField, PerFile } from "../../../lib/group-files.js";
import { Problem } from "../../../lib/problem.js";
import { focusFirstFault, useChecks } from "../../../lib/use-checks.js";
import { type TaskContext, useTask } from "../../../lib/use-task.js";
import { LIST_KINDS } from "../../../lib/vocabulary.js";
import { FormDialog } from "../../../ui/dialog.js";
import { TextField } from "../../../ui/fields.js";
import { Notice } from "../../../ui/notice.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { useListDoubt } from "../../../ui/use-list-doubt.js";
import { BasenameField } from "../basename-field.js";
import type { NewGroupProps } from "../create-dialog.js";
import { faultOfName } from "../names.js";
import { errorsOf, FileFields } from "./file-fields.js";

const FIELDS: GroupField[] = ["publicKey", "ca", ...LIST_KINDS];

export function ImportDialog({ groups, onAdded, onClose }: NewGroupProps) {
  const [name, setName] = useState("");
  const [files, setFiles] = useState<PerFile<File>>({});
  const [written, setWritten] = useState(NO_BASENAME);
  const doubt = useListDoubt();
  const { bytes: basename, fault } = readBasename(written);
  const lacksBasename = files.verifierRl && !basename;
  const { errors, ifSound } = useChecks({
    name: faultOfName(name.trim(), groups),
    publicKey: files.publicKey ? undefined : "Give the group’s key. An export calls it pubkey.bin.",
    basename:
      fault ??
      (lacksBasename ? "A VerifierRL needs its basename. Ask the issuer for it." : undefined),
  });
  const { client } = useBackend();
  const refresh = useRefresh();
  const task = useTask();
  const [tried, setTried] = useState(files);
  const error = tried === files ? task.error : undefined;
  const fileErrors = errorsOf(error, FIELDS);
  useEffect(() => {
    if (error) focusFirstFault();
  }, [error]);

  async function add({ signal, report }: TaskContext): Promise<void> {
    setTried(files);
    const given = { ...files, publicKey: files.publicKey as File };
    const checked = await filesWorker.call((worker) => worker.checkGroup(given, basename), signal);
    const rival = groups.find(({ id }) => id === checked.id);
    if (rival) {
      const hint = "give it newer lists on the Revocation page, or remove it first";
      throw new Problem(`this group is here already, as ${rival.name}`, hint);
    }
    doubt.vet(checked.scheme, checked.files.privRl);
    report({ label: "Importing the group" });
    const input = { name: name.trim(), basename, ...checked.files };
    onAdded(await client.importGroup(input, { signal }).finally(() => void refresh()));
  }

  return (
    <FormDialog
      title="Import a group"
      lead="Verify the devices of an issuer elsewhere. Files may be binary, hex, base64 or C arrays."
      action="Import group"
      isBusy={task.progress !== undefined}
      onSubmit={ifSound(() => task.run("Checking the files", add))}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="What it is called here."
        error={errors.name}
        value={name}
        onChange={setName}
      />
      <FileFields
        fields={FIELDS}
        files={files}
        errors={{ publicKey: errors.publicKey, ...fileErrors }}
        onChange={(changed) => {
          if ("privRl" in changed) doubt.reset();
          setFiles((before) => ({ ...before, ...changed }));
        }}
      />
      <BasenameField
        hint="No file holds it. With one, each device has a pseudonym, and its attestations can be linked."
        error={errors.basename}
        value={written}
        onChange={setWritten}
      />
      {files.publicKey && !files.ca && (
        <Notice tone="warning" title="Nothing authenticates this group">
          Without a CA certificate, its key and lists are taken on trust. Whoever could change those
          files decides which devices you accept.
        </Notice>
      )}
      {doubt.toggle}
      <TaskStatus task={{ ...task, error: Object.keys(fileErrors).length === 0 && error }} />
    </FormDialog>
  );
}
