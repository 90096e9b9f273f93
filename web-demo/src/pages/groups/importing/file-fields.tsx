import { FolderInput } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { filesWorker } from "../../../files/index.js";
import { asSentences } from "../../../lib/format.js";
import { type GroupField, labelOf, type PerFile } from "../../../lib/group-files.js";
import { factsOf } from "../../../lib/problem.js";
import { useTask } from "../../../lib/use-task.js";
import { Button } from "../../../ui/button.js";
import { Field } from "../../../ui/fields.js";
import { FileField } from "../../../ui/file-field.js";
import { FilePicker } from "../../../ui/file-picker.js";
import { TaskStatus } from "../../../ui/task-status.js";

interface FileFieldsProps {
  fields: readonly GroupField[];
  files: PerFile<File>;
  errors: PerFile<string>;
  onChange(changed: PerFile<File>): void;
}

/** An error of the SDK or the API, as the note of the field that it names. */
export function errorsOf(error: unknown, fields: readonly GroupField[]): PerFile<string> {
  const { input, explanation, message, hint } = factsOf(error);
  const field = fields.find((field) => field === input);
  return field ? { [field]: asSentences(explanation ?? message, hint) } : {};
}

function remarksOn({ skipped, doubted }: { skipped: string[]; doubted: string[] }): string {
  const remarks = [
    skipped.length > 0 && `Not recognised, and left out: ${skipped.join(", ")}.`,
    doubted.length > 0 &&
      `Left out, since only its size suggests a PrivRL: ${doubted.join(", ")}. If it is one, put it in that field.`,
  ];
  return remarks.filter(Boolean).join(" ");
}

function AllAtOnce({ onChange }: Pick<FileFieldsProps, "onChange">) {
  const picker = useRef<HTMLInputElement>(null);
  const [hint, setHint] = useState<string>();
  const task = useTask();

  async function take(given: File[]) {
    if (given.length === 0) return;
    const sorted = await task.run("Reading the files", ({ signal }) =>
      filesWorker.call((worker) => worker.sortFiles(given), signal),
    );
    setHint(sorted && remarksOn(sorted));
    if (sorted) onChange(sorted.files);
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  }

  return (
    <>
      <Field label="All files at once" hint={hint}>
        {({ id, ...description }) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: its button does the same by keyboard
          <div className="file-zone" onDrop={onDrop} onDragOver={(event) => event.preventDefault()}>
            <FolderInput />
            <span className="file-name muted small">Drop an export’s zip or files</span>
            <FilePicker id={id} ref={picker} multiple onPick={take} />
            <Button
              {...description}
              isCompact
              aria-label="Choose several files, or a zip"
              onClick={() => picker.current?.click()}
            >
              Choose
            </Button>
          </div>
        )}
      </Field>
      <TaskStatus task={task} />
    </>
  );
}

/** A field for each file, and one that fills them all. */
export function FileFields({ fields, files, errors, onChange }: FileFieldsProps) {
  return (
    <>
      <AllAtOnce onChange={onChange} />
      {fields.map((field) => (
        <FileField
          key={field}
          label={labelOf(field)}
          isOptional={field !== "publicKey"}
          error={errors[field]}
          value={files[field]}
          onChange={(file) => onChange({ [field]: file })}
        />
      ))}
    </>
  );
}
