import { type ClipboardEvent, useEffect, useRef } from "react";
import { asFile, type Form, type Spelt } from "../lib/spelt.js";
import { Button } from "./button.js";
import { Field, type Labelled, SelectField, TextAreaField } from "./fields.js";
import { FileField } from "./file-field.js";

const FORMS: readonly { value: Form; label: string }[] = [
  { value: "text", label: "Text" },
  { value: "crlf", label: "Text, CR LF" },
  { value: "hex", label: "Hex" },
  { value: "base64", label: "Base64" },
  { value: "file", label: "Exact file" },
];
const EMPTY = { value: "empty", label: "Empty" } as const;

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

interface SpeltFieldProps extends Pick<Labelled, "label" | "hint" | "error"> {
  value: Spelt;
  onChange(value: Spelt): void;
  rows?: number;
  /** Where no bytes are not the same as no value. */
  offersEmpty?: boolean;
  /** Hides the text, once it is known to be a secret. */
  isConcealed?: boolean | undefined;
}

/** Exact bytes, such as a message, with the choice of their form. */
export function SpeltField(props: SpeltFieldProps) {
  const { label, hint, error, value, rows = 2, offersEmpty, isConcealed } = props;
  const frame = useRef<HTMLDivElement>(null);
  const pastedForm = useRef<Form>(undefined);
  const set = (change: Partial<Spelt>) => props.onChange({ ...value, ...change });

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
    if (isConcealed) {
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
        rows={rows}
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
    <div ref={frame} className="spelt">
      <SelectField
        label={`Form of: ${label}`}
        isLabelHidden
        value={value.form}
        options={offersEmpty ? [...FORMS, EMPTY] : FORMS}
        onChange={(next) => set({ form: next, ...(isConcealed && { text: "" }) })}
      />
      {control()}
    </div>
  );
}
