import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

export interface Labelled {
  label: string;
  /** Only where the value says what it is. */
  isLabelHidden?: boolean | undefined;
  isOptional?: boolean | undefined;
  hint?: ReactNode;
  /** Why the value cannot be used. */
  error?: string | undefined;
}

interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

/** The label and notes around a control. */
export function Field(props: Labelled & { children(control: ControlProps): ReactNode }) {
  const { label, isLabelHidden, isOptional, hint, error, children } = props;
  const id = useId();
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className="field">
      <label className={isLabelHidden ? "visually-hidden" : "field-label"} htmlFor={id}>
        {label}
        {isOptional && <span> (optional)</span>}
      </label>
      {children({ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined })}
      {note && (
        <p id={noteId} className={error ? "field-error" : "field-hint"} role={error && "alert"}>
          {note}
        </p>
      )}
    </div>
  );
}

type Controlled<Tag extends "input" | "textarea"> = Labelled &
  Omit<ComponentProps<Tag>, "onChange"> & { isCode?: boolean; onChange(value: string): void };

/** Names, hex and tokens must reach neither a spelling service nor the browser's history of forms. */
export const PLAIN_TEXT = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

function split<Tag extends "input" | "textarea">(props: Controlled<Tag>) {
  const { label, isLabelHidden, isOptional, hint, error, isCode, onChange, ...rest } = props;
  const control = {
    ...PLAIN_TEXT,
    ...rest,
    className: isCode ? "input code" : "input",
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return { field: { label, isLabelHidden, isOptional, hint, error }, control };
}

export function TextField(props: Controlled<"input">) {
  const { field, control } = split(props);
  return <Field {...field}>{(ids) => <input {...control} {...ids} />}</Field>;
}

export function TextAreaField(props: Controlled<"textarea">) {
  const { field, control } = split(props);
  return <Field {...field}>{(ids) => <textarea rows={3} {...control} {...ids} />}</Field>;
}

interface OneOf<Value extends string, Option> {
  value: Value;
  options: readonly ({ value: Value; label: string; disabled?: boolean } & Option)[];
  onChange(value: NoInfer<Value>): void;
}

export function SelectField<Value extends string>(
  props: Labelled & OneOf<Value, unknown> & { disabled?: boolean },
) {
  const { value, options, onChange, disabled, ...field } = props;
  return (
    <Field {...field}>
      {(ids) => (
        <div className="select">
          <select
            {...{ ...ids, value, disabled }}
            className="input"
            onChange={(event) => onChange(event.target.value as Value)}
          >
            {options.map(({ value, label, disabled }) => (
              <option key={value} value={value} disabled={disabled}>
                {label}
              </option>
            ))}
          </select>
          <ChevronDown />
        </div>
      )}
    </Field>
  );
}

/** Radio buttons, each with a line that explains it. */
export function ChoiceField<Value extends string>(
  props: { label: string } & OneOf<Value, { hint?: ReactNode }>,
) {
  const name = useId();
  return (
    <fieldset className="choices">
      <legend className="field-label">{props.label}</legend>
      <div className="columns">
        {props.options.map(({ value, label, hint, disabled }) => (
          <label key={value} className="choice">
            <input
              {...{ type: "radio", name, value, disabled }}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            <span>
              <strong>{label}</strong>
              {hint && <span className="field-hint">{hint}</span>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
