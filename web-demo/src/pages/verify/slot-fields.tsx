import { asSentence } from "../../lib/format.js";
import { FileField } from "../../ui/file-field.js";
import { SpeltField } from "../../ui/spelt-field.js";
import { type FileSlot, type Inputs, isFilled, LABELS, type TextSlot } from "./inputs.js";
import type { Notes } from "./use-notes.js";

/** What every field needs of the page. */
export interface FormState {
  inputs: Inputs;
  notes: Notes;
  change(change: Partial<Inputs>): void;
}

interface SlotProps<Slot> {
  form: FormState;
  slot: Slot;
  /** Shown while the field is empty. */
  hint?: string;
}

export function FileSlotField({ form, slot, hint }: SlotProps<FileSlot>) {
  const [value, note] = [form.inputs[slot], form.notes[slot]];
  return (
    <FileField
      label={LABELS[slot]}
      value={value}
      hint={value ? (note?.summary ?? "Reading…") : hint}
      error={note?.error}
      isConcealed={note?.isSecret}
      onChange={(file) => form.change({ [slot]: file })}
    />
  );
}

export function TextSlotField(props: SlotProps<TextSlot> & { conflict?: string | undefined }) {
  const { form, slot, conflict } = props;
  const [value, note] = [form.inputs[slot], form.notes[slot]];
  const isGiven = isFilled(value);
  return (
    <SpeltField
      label={LABELS[slot]}
      value={value}
      hint={isGiven ? (note?.summary ?? "Reading…") : props.hint}
      error={note?.error ?? (isGiven && conflict ? asSentence(conflict) : undefined)}
      rows={/message/i.test(slot) ? 2 : 1}
      // To EPID, the empty basename is not the same as none.
      offersEmpty={slot === "basename"}
      isConcealed={note?.isSecret}
      onChange={(next) => form.change({ [slot]: next })}
    />
  );
}
