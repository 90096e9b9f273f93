import { API_LIMITS, type Group } from "@anonattest/api";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { useBackend, useIsAdmin } from "../../../backend/backend.js";
import { useChange } from "../../../backend/use-change.js";
import { zip } from "../../../files/index.js";
import { formatNumber } from "../../../lib/format.js";
import { countOf, faultOfCount } from "../../../lib/typed.js";
import { useChecks } from "../../../lib/use-checks.js";
import { Button } from "../../../ui/button.js";
import { FormDialog } from "../../../ui/dialog.js";
import { ChoiceField, TextField } from "../../../ui/fields.js";
import { Notice } from "../../../ui/notice.js";
import { Card } from "../../../ui/page.js";
import type { GroupDialogProps } from "../life-dialogs.js";
import { Batch } from "./batch.js";
import { beginHandover } from "./pending.js";

/** A plain zip holds at most 65,535 files. */
const MOST_KEYS = 50_000;

const FORMS = [
  { value: "plain", label: "Plain", hint: "144 bytes, as most devices take." },
  { value: "split", label: "Split", hint: "The kind that a TPM can hold." },
  { value: "compressed", label: "Compressed", hint: "80 bytes, for scarce storage." },
] as const;

const ISSUER_SEES = (
  <Notice tone="warning" title="The issuer sees these keys">
    It makes them, and whoever keeps a copy can recognise and forge their signatures. A device that
    enrols with a token never shows its key to anyone.
  </Notice>
);

function KeysDialog({ group: { name, scheme, curve }, onClose }: GroupDialogProps) {
  const { client } = useBackend();
  const [count, setCount] = useState("100");
  const [form, setForm] = useState<(typeof FORMS)[number]["value"]>("plain");
  const { errors, ifSound } = useChecks({ count: faultOfCount(count, MOST_KEYS) });
  // The packer loads before any key is made, since the server may be gone by the end.
  const prepare = useChange(() => Promise.all([client.getGroup({ name }), zip({})]));

  function begin([{ members }]: [Group, Blob]): void {
    const options = { name, ...(form !== "plain" && { [form]: true }) };
    const batch = new Batch({
      wanted: countOf(count),
      perRequest: API_LIMITS.keysPerRequest,
      make: async (client, count) => (await client.issueKeys({ ...options, count })).keys,
    });
    onClose();
    // Numbers go on from the members so far, so that a later zip overwrites no earlier key.
    beginHandover(client, { kind: "key", groupName: name, batch, firstNumber: members + 1 });
  }

  return (
    <FormDialog
      title="Issue keys"
      lead="Each key makes one member, with no enrolment."
      action="Issue"
      isBusy={prepare.isPending}
      error={prepare.error}
      onSubmit={ifSound(() => prepare.mutate(undefined, { onSuccess: begin }))}
      onClose={onClose}
    >
      <TextField
        label="How many"
        inputMode="numeric"
        hint={`Up to ${formatNumber(MOST_KEYS)} at a time.`}
        error={errors.count}
        value={count}
        onChange={setCount}
      />
      {scheme === "epid" && curve === "fp256bn" && (
        <ChoiceField label="Kind of key" options={FORMS} value={form} onChange={setForm} />
      )}
      {ISSUER_SEES}
    </FormDialog>
  );
}

export function BulkKeys({ group }: { group: Group }) {
  const [isOpen, setOpen] = useState(false);
  const isActive = group.status === "active";
  return (
    <Card
      title="Bulk keys"
      lead="Ready-made member keys, for a factory line or for devices that cannot enrol."
      actions={
        useIsAdmin() &&
        isActive && (
          <Button variant="primary" icon={KeyRound} onClick={() => setOpen(true)}>
            Issue keys
          </Button>
        )
      }
    >
      {isActive ? ISSUER_SEES : <p className="muted">Only an active group issues keys.</p>}
      {isOpen && <KeysDialog group={group} onClose={() => setOpen(false)} />}
    </Card>
  );
}
