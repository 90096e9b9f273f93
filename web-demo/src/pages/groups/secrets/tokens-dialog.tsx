import { API_LIMITS } from "@anonattest/api";
import { useState } from "react";
import { useBackend } from "../../../backend/backend.js";
import { formatNumber } from "../../../lib/format.js";
import { countOf, faultOfCount, faultOfLine, lineOf } from "../../../lib/typed.js";
import { useChecks } from "../../../lib/use-checks.js";
import { FormDialog } from "../../../ui/dialog.js";
import { SelectField, TextField } from "../../../ui/fields.js";
import type { GroupDialogProps } from "../life-dialogs.js";
import { Batch } from "./batch.js";
import { beginHandover } from "./pending.js";

const MOST_TOKENS = 50_000;
const UNIT_SECONDS = { minutes: 60, hours: 3600, days: 86_400 };
type Unit = keyof typeof UNIT_SECONDS;
const UNITS = (Object.keys(UNIT_SECONDS) as Unit[]).map((value) => ({ value, label: value }));

export function TokensDialog({ group: { name }, onClose }: GroupDialogProps) {
  const { client } = useBackend();
  const [count, setCount] = useState("1");
  const [label, setLabel] = useState("");
  const [lifetime, setLifetime] = useState("1");
  const [unit, setUnit] = useState<Unit>("days");
  const { errors, ifSound } = useChecks({
    count: faultOfCount(count, MOST_TOKENS),
    label: faultOfLine("label", label),
    lifetime: faultOfCount(lifetime, API_LIMITS.lifetimeSeconds / UNIT_SECONDS[unit]),
  });

  function begin(): void {
    const lifetimeSeconds = countOf(lifetime) * UNIT_SECONDS[unit];
    const terms = { name, lifetimeSeconds, label: lineOf(label) };
    const batch = new Batch({
      wanted: countOf(count),
      perRequest: API_LIMITS.tokensPerRequest,
      make: async (client, count) => (await client.createTokens({ ...terms, count })).tokens,
    });
    onClose();
    beginHandover(client, { kind: "token", groupName: name, batch });
  }

  return (
    <FormDialog
      title="Make enrolment tokens"
      lead="Whoever has a token can enrol one device with it."
      action="Make"
      onSubmit={ifSound(begin)}
      onClose={onClose}
    >
      <TextField
        label="How many"
        inputMode="numeric"
        hint={`Up to ${formatNumber(MOST_TOKENS)} at a time.`}
        error={errors.count}
        value={count}
        onChange={setCount}
      />
      <TextField
        label="Label"
        isOptional
        hint="A note for operators, such as the production run."
        error={errors.label}
        value={label}
        onChange={setLabel}
      />
      <div className="field-pair">
        <TextField
          label="Lifetime"
          inputMode="numeric"
          hint="An unused token expires after this. A device that has enrolled stays a member."
          error={errors.lifetime}
          value={lifetime}
          onChange={setLifetime}
        />
        <SelectField label="Unit" options={UNITS} value={unit} onChange={setUnit} />
      </div>
    </FormDialog>
  );
}
