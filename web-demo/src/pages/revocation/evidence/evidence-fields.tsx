import type { SchemeName } from "@anonattest/api";
import { ChoiceField, TextAreaField, TextField } from "../../../ui/fields.js";
import { FileField } from "../../../ui/file-field.js";
import { SpeltField } from "../../../ui/spelt-field.js";
import { Toggle } from "../../../ui/toggle.js";
import type { EvidenceForm } from "./form.js";

export interface FieldsProps {
  scheme: SchemeName;
  form: EvidenceForm;
  onChange(form: EvidenceForm): void;
}

function bind<Name extends keyof EvidenceForm>({ form, onChange }: FieldsProps, name: Name) {
  return {
    value: form[name],
    onChange: (value: EvidenceForm[Name]) => onChange({ ...form, [name]: value }),
  };
}

export function KeyFields(props: FieldsProps) {
  return (
    <>
      <FileField label="Member key" {...bind(props, "file")} />
      {props.scheme === "daa" && (
        <FileField
          label="Credential"
          isOptional
          hint="Only with a bare key. A member key file holds its own."
          {...bind(props, "credential")}
        />
      )}
    </>
  );
}

export function SignatureFields(props: FieldsProps) {
  const { raw } = props.form;
  return (
    <>
      <FileField label="Signature" {...bind(props, "file")} />
      <SpeltField
        label="Message"
        hint="Exactly what was signed. It may be empty."
        {...bind(props, "message")}
      />
      {props.scheme === "daa" && (
        <>
          <Toggle
            label="Raw message"
            hint="It was signed with no envelope, as by Xaptum’s ecdaa."
            checked={raw}
            onChange={bind(props, "raw").onChange}
          />
          {!raw && (
            <TextField
              label="Nonce"
              isOptional
              isCode
              hint="The verifier’s nonce, in hex."
              {...bind(props, "nonce")}
            />
          )}
        </>
      )}
    </>
  );
}

const PSEUDONYM_SOURCES = [
  { value: "text", label: "The pseudonym", hint: "From a verdict" },
  { value: "signature", label: "A signature", hint: "Made under the basename" },
] as const;

export function PseudonymFields(props: FieldsProps) {
  return (
    <>
      <ChoiceField
        label="What you have"
        options={PSEUDONYM_SOURCES}
        {...bind(props, "pseudonymFrom")}
      />
      {props.form.pseudonymFrom === "signature" ? (
        <SignatureFields {...props} />
      ) : (
        <TextAreaField
          label="Pseudonym"
          isCode
          hint="In hex. Spaces, colons and line breaks do no harm."
          {...bind(props, "pseudonym")}
        />
      )}
    </>
  );
}

export function RequestFields(props: FieldsProps) {
  return <FileField label="Request" {...bind(props, "file")} />;
}
