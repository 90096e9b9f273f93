import { CURVES, type Curve, type Group, type SchemeName } from "@anonattest/api";
import { useState } from "react";
import { useChange } from "../../backend/use-change.js";
import { NO_BASENAME, readBasename } from "../../lib/basename.js";
import { useChecks } from "../../lib/use-checks.js";
import { FormDialog } from "../../ui/dialog.js";
import { ChoiceField, TextField } from "../../ui/fields.js";
import { BasenameField } from "./basename-field.js";
import {
  CURVE_OPTIONS,
  DEFAULT_HASH,
  HASH_OPTIONS,
  type Hash,
  hashLimiterOf,
  SCHEME_OPTIONS,
} from "./choices.js";
import { faultOfName } from "./names.js";

export interface NewGroupProps {
  groups: Group[];
  onAdded(group: Group): void;
  onClose(): void;
}

export function CreateDialog({ groups, onAdded, onClose }: NewGroupProps) {
  const [name, setName] = useState("");
  const [scheme, setScheme] = useState<SchemeName>("epid");
  const [curve, setCurve] = useState<Curve>(CURVES[0]);
  const [chosenHash, setHash] = useState<Hash>(DEFAULT_HASH);
  const [written, setWritten] = useState(NO_BASENAME);
  const hashLimiter = hashLimiterOf(scheme, curve);
  const hash = hashLimiter ? DEFAULT_HASH : chosenHash;
  const basename = readBasename(written);
  const { errors, ifSound } = useChecks({
    name: faultOfName(name.trim(), groups),
    basename: basename.fault,
  });
  const create = useChange((client) =>
    client.createGroup({ name: name.trim(), scheme, curve, hash, basename: basename.bytes }),
  );

  return (
    <FormDialog
      title="Create a group"
      lead="Its devices all sign under one public key. None of this can be changed later."
      action="Create group"
      isBusy={create.isPending}
      error={create.error}
      onSubmit={ifSound(() => create.mutate(undefined, { onSuccess: onAdded }))}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="Letters, digits, dots, dashes and underscores."
        error={errors.name}
        value={name}
        onChange={setName}
      />
      <ChoiceField label="Scheme" options={SCHEME_OPTIONS} value={scheme} onChange={setScheme} />
      <ChoiceField label="Curve" options={CURVE_OPTIONS} value={curve} onChange={setCurve} />
      <div className="field">
        <ChoiceField
          label="Hash"
          options={HASH_OPTIONS.filter(({ value }) => !hashLimiter || value === hash)}
          value={hash}
          onChange={setHash}
        />
        <p className="field-hint">
          {hashLimiter
            ? `${hashLimiter} has no other hash.`
            : "The curve limits security, not the hash. The smallest devices have only SHA-256."}
        </p>
      </div>
      <BasenameField
        hint="With one, each device has a pseudonym that you can count and revoke, but all its attestations can be linked. Without one, no two can be."
        error={errors.basename}
        value={written}
        onChange={setWritten}
      />
    </FormDialog>
  );
}
