import type { WrittenBasename } from "../../lib/basename.js";
import { SelectField, TextField } from "../../ui/fields.js";

const FORMS = [
  { value: "text", label: "Text" },
  { value: "hex", label: "Hex" },
] as const;

interface BasenameFieldProps {
  value: WrittenBasename;
  hint: string;
  error: string | undefined;
  onChange(value: WrittenBasename): void;
}

export function BasenameField({ value, onChange, ...notes }: BasenameFieldProps) {
  return (
    <div className="field-pair">
      <TextField
        {...notes}
        label="Basename"
        isOptional
        isCode={value.form === "hex"}
        value={value.text}
        onChange={(text) => onChange({ ...value, text })}
      />
      <SelectField
        label="Form"
        options={FORMS}
        value={value.form}
        onChange={(form) => onChange({ ...value, form })}
      />
    </div>
  );
}
