import { readFingerprints } from "@anonattest/api";
import { useMemo, useState } from "react";
import { useBackend } from "../../../backend/backend.js";
import { useRefresh } from "../../../backend/queries.js";
import { asSentences, formatCount } from "../../../lib/format.js";
import { countOf, faultOfCount, faultOfLine, lineOf } from "../../../lib/typed.js";
import { useChecks } from "../../../lib/use-checks.js";
import { useTask } from "../../../lib/use-task.js";
import { FormDialog } from "../../../ui/dialog.js";
import { ChoiceField, TextAreaField, TextField } from "../../../ui/fields.js";
import { FileField } from "../../../ui/file-field.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { toast } from "../../../ui/toast.js";
import type { GroupDialogProps } from "../life-dialogs.js";
import { allow } from "./allowing.js";

const MOST_KEYS_PER_CHIP = 1000;

const KINDS = [
  { value: "chip", label: "Known chips", hint: "By their endorsement keys’ fingerprints." },
  { value: "root", label: "A maker’s root", hint: "Every chip that the maker has certified." },
] as const;

export function AllowDialog({ group: { name }, onClose }: GroupDialogProps) {
  const { client } = useBackend();
  const refresh = useRefresh();
  const task = useTask();
  const [kind, setKind] = useState<"chip" | "root">("chip");
  const [text, setText] = useState("");
  const [list, setList] = useState<File>();
  const [roots, setRoots] = useState<File>();
  const [cap, setCap] = useState("1");
  const [label, setLabel] = useState("");
  const isRoot = kind === "root";
  const { fingerprints: pasted, fault } = useMemo(() => readFingerprints(text), [text]);
  const lack = pasted.length > 0 || list ? undefined : "Paste a fingerprint, or give a file.";
  const { errors, ifSound } = useChecks({
    text: isRoot ? undefined : fault ? asSentences(fault.cause, fault.hint) : lack,
    roots: isRoot && !roots ? "Give the maker’s certificate." : undefined,
    cap: faultOfCount(cap, MOST_KEYS_PER_CHIP),
    label: faultOfLine("label", label),
  });

  async function submit(): Promise<void> {
    const terms = { name, maxKeys: countOf(cap), label: lineOf(label) };
    const source = isRoot && roots ? { roots } : { pasted, list };
    const count = await task.run("Reading", (context) => allow(client, terms, source, context));
    refresh();
    if (count === undefined) return;
    toast(`Allowed ${formatCount(count, kind)}.`);
    onClose();
  }

  return (
    <FormDialog
      title="Allow chips"
      lead="They can then enrol without a token. Allowing one again sets its cap and its label."
      action="Allow"
      isBusy={task.progress !== undefined}
      onSubmit={ifSound(submit)}
      onClose={onClose}
    >
      <ChoiceField label="What to allow" options={KINDS} value={kind} onChange={setKind} />
      {isRoot ? (
        <FileField
          key="roots"
          label="Root certificates"
          hint="One or more, in PEM or DER."
          error={errors.roots}
          value={roots}
          onChange={setRoots}
        />
      ) : (
        <>
          <TextAreaField
            label="Fingerprints"
            isCode
            hint="One on each line, as anonattest tpm identify prints it. Other columns are ignored."
            error={errors.text}
            value={text}
            onChange={setText}
          />
          <FileField label="Text or CSV file" isOptional value={list} onChange={setList} />
        </>
      )}
      <TextField
        label="Keys for each chip"
        inputMode="numeric"
        hint="Each further key gives a chip new pseudonyms, and a way round a revocation."
        error={errors.cap}
        value={cap}
        onChange={setCap}
      />
      <TextField label="Label" isOptional error={errors.label} value={label} onChange={setLabel} />
      <TaskStatus task={task} />
    </FormDialog>
  );
}
