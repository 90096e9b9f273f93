import { useState } from "react";
import { useChange } from "../../../backend/queries.js";
import { Problem } from "../../../lib/problem.js";
import { LIST_KINDS } from "../../../lib/vocabulary.js";
import { FormDialog } from "../../../ui/dialog.js";
import { TextField } from "../../../ui/fields.js";
import { Notice } from "../../../ui/notice.js";
import { Toggle } from "../../../ui/toggle.js";
import { NO_BASENAME, readBasename } from "../basename.js";
import { BasenameField } from "../basename-field.js";
import type { NewGroupProps } from "../create-dialog.js";
import { faultOfName } from "../faults.js";
import type { GroupField, PerFile } from "../group-files.js";
import { useChecks } from "../use-checks.js";
import { errorsOf, FileFields } from "./file-fields.js";
import { importer } from "./importer.js";

const FIELDS: GroupField[] = ["publicKey", "ca", ...LIST_KINDS];

export function ImportDialog({ groups, onAdded, onClose }: NewGroupProps) {
  const [name, setName] = useState("");
  const [files, setFiles] = useState<PerFile<File>>({});
  const [written, setWritten] = useState(NO_BASENAME);
  /** Undefined until there is a doubt about the PrivRL. */
  const [isList, setIsList] = useState<boolean>();
  const { bytes: basename, fault } = readBasename(written);
  const lacksBasename = files.verifierRl && !basename;
  const { errors, ifSound } = useChecks({
    name: faultOfName(name.trim(), groups),
    publicKey: files.publicKey ? undefined : "Give the group’s key. An export calls it pubkey.bin.",
    basename:
      fault ??
      (lacksBasename ? "A VerifierRL needs its basename. Ask the issuer for it." : undefined),
  });
  const add = useChange(async (client) => {
    const given = { ...files, publicKey: files.publicKey as File };
    const checked = await importer.call((worker) => worker.checkGroup(given, basename));
    const rival = groups.find(({ id }) => id === checked.id);
    if (rival) throw new Problem(`this group is here already, as ${rival.name}`, "use that one");
    if (checked.mayBeSecret && !isList) {
      setIsList(false);
      throw new Problem(
        "the PrivRL has the size of a secret key, so nothing was sent",
        "clear it, or confirm that it is a list",
      );
    }
    return client.importGroup({ name: name.trim(), basename, ...checked.files });
  });
  const fileErrors = errorsOf(add.error, FIELDS);

  return (
    <FormDialog
      title="Import a group"
      lead="Verify the devices of an issuer elsewhere. Files may be binary, hex, base64 or C arrays."
      action="Import group"
      isBusy={add.isPending}
      error={Object.keys(fileErrors).length === 0 && add.error}
      onSubmit={ifSound(() => add.mutate(undefined, { onSuccess: onAdded }))}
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
          if (add.isError) add.reset();
          if ("privRl" in changed) setIsList(undefined);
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
      {isList !== undefined && (
        <Toggle
          label="The PrivRL is a list of revoked keys"
          hint="Anyone can download it once it is imported."
          checked={isList}
          onChange={setIsList}
        />
      )}
    </FormDialog>
  );
}
