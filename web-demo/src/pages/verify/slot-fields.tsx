import { type ClipboardEvent, useEffect, useRef } from "react";
import { asSentence } from "../../lib/format.js";
import { Button } from "../../ui/button.js";
import { Field, SelectField, TextAreaField } from "../../ui/fields.js";
import { FileField } from "../../ui/file-field.js";
import {
  asFile,
  type FileSlot,
  type Form,
  type Inputs,
  isFilled,
  LABELS,
  type Spelt,
  type TextSlot,
} from "./inputs.js";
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

const FORMS: readonly { value: Form; label: string }[] = [
  { value: "text", label: "Text" },
  { value: "crlf", label: "Text, CR LF" },
  { value: "hex", label: "Hex" },
  { value: "base64", label: "Base64" },
  { value: "file", label: "Exact file" },
];
/** To EPID, the empty basename is not the same as none. */
const BASENAME_FORMS = [...FORMS, { value: "empty", label: "Empty" } as const];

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

/** In place of a text box that holds a secret. It inherits the focus. */
function Concealed(props: { label: string; error: string | undefined; onClear(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) button.current?.focus();
  }, []);
  return (
    <Field label={props.label} error={props.error}>
      {() => (
        <Button ref={button} aria-label={`Clear: ${props.label}`} onClick={props.onClear}>
          Clear
        </Button>
      )}
    </Field>
  );
}

export function TextSlotField(props: SlotProps<TextSlot> & { conflict?: string | undefined }) {
  const { form, slot, conflict } = props;
  const [value, note, label] = [form.inputs[slot], form.notes[slot], LABELS[slot]];
  const frame = useRef<HTMLDivElement>(null);
  const pastedForm = useRef<Form>(undefined);
  const set = (change: Partial<Spelt>) => form.change({ [slot]: { ...value, ...change } });
  const isGiven = isFilled(value);
  const hint = isGiven ? (note?.summary ?? "Reading…") : props.hint;
  const error = note?.error ?? (isGiven && conflict ? asSentence(conflict) : undefined);

  /** The text box forgets which line ends were pasted, so the form remembers. */
  function onPaste({ clipboardData }: ClipboardEvent): void {
    const text = clipboardData.getData("text/plain");
    if (!text.includes("\n") || (value.form !== "text" && value.form !== "crlf")) return;
    pastedForm.current = text.includes("\r\n") ? "crlf" : "text";
  }

  function control() {
    if (value.form === "file") {
      const onChange = (file: File | undefined) => set({ file });
      return <FileField {...{ label, hint, error, onChange }} value={value.file} isExact />;
    }
    if (note?.isSecret) {
      const onClear = () => {
        set({ text: "" });
        frame.current?.querySelector("select")?.focus();
      };
      return <Concealed {...{ label, error, onClear }} />;
    }
    const isEmpty = value.form === "empty";
    return (
      <TextAreaField
        {...{ label, hint, error, onPaste }}
        rows={/message/i.test(slot) ? 2 : 1}
        isCode
        disabled={isEmpty}
        value={isEmpty ? "" : value.text}
        onChange={(text) => {
          set({ text, form: pastedForm.current ?? value.form });
          pastedForm.current = undefined;
        }}
        onDrop={(event) => {
          const [file, another] = event.dataTransfer.files;
          if (!file || another) return;
          event.preventDefault();
          event.stopPropagation();
          set(asFile(file));
        }}
      />
    );
  }

  return (
    <div ref={frame} className="verify-spelt">
      <SelectField
        label={`Form of: ${label}`}
        isLabelHidden
        value={value.form}
        options={slot === "basename" ? BASENAME_FORMS : FORMS}
        onChange={(next) => set({ form: next, ...(note?.isSecret && { text: "" }) })}
      />
      {control()}
    </div>
  );
}
