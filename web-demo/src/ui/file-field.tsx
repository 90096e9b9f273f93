import { FileText, Upload, X } from "lucide-react";
import { type DragEvent, useEffect, useRef, useState } from "react";
import { formatBytes } from "../lib/format.js";
import { Button } from "./button.js";
import { Field, type Labelled } from "./fields.js";
import { FilePicker } from "./file-picker.js";

interface FileFieldProps extends Labelled {
  value: File | undefined;
  onChange(file: File | undefined): void;
  /** Hides pasted text, once it is known to be a secret. */
  isConcealed?: boolean | undefined;
  /** Offers no pasting, which would change line ends. */
  isExact?: boolean | undefined;
}

/** One file: dropped, chosen, or pasted as text, which becomes a file called "pasted text". */
export function FileField({ value, onChange, isConcealed, isExact, ...field }: FileFieldProps) {
  const picker = useRef<HTMLInputElement>(null);
  const [isDragged, setDragged] = useState(false);
  const [pasted, setPasted] = useState<{ text: string; file?: File | undefined }>();
  const isPasting = pasted !== undefined && pasted.file === value;
  const isClearable = value !== undefined || isPasting;
  const chooser = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isConcealed && isPasting && document.activeElement === document.body)
      chooser.current?.focus();
  }, [isConcealed, isPasting]);

  function choose(file: File | undefined): void {
    setPasted(undefined);
    onChange(file);
  }

  function paste(text: string): void {
    const file = text ? new File([text], "pasted text") : undefined;
    setPasted({ text, file });
    onChange(file);
  }

  function onDrop(event: DragEvent): void {
    setDragged(false);
    // The page has taken it, as Verify does with several files.
    if (event.isDefaultPrevented()) return;
    event.preventDefault();
    event.stopPropagation();
    const { files } = event.dataTransfer;
    const text = event.dataTransfer.getData("text/plain");
    if (files[0]) choose(files[0]);
    else if (text && !isExact) paste(text);
  }

  function onDragOver(event: DragEvent): void {
    event.preventDefault();
    setDragged(true);
  }

  return (
    <Field {...field}>
      {({ id, ...description }) => (
        <>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: its buttons do the same by keyboard */}
          <div
            className="file-zone"
            data-filled={value !== undefined}
            data-dragged={isDragged}
            {...{ onDrop, onDragOver }}
            onDragLeave={() => setDragged(false)}
          >
            {value ? <FileText /> : <Upload />}
            <span className="file-name" title={value?.name}>
              {value?.name}{" "}
              <span className="muted small">{value ? formatBytes(value.size) : "Drop a file"}</span>
            </span>
            <FilePicker id={id} ref={picker} onPick={([file]) => choose(file)} />
            <Button
              ref={chooser}
              isCompact
              aria-label={`Choose a file: ${field.label}`}
              aria-describedby={description["aria-describedby"]}
              onClick={() => picker.current?.click()}
            >
              Choose
            </Button>
            {(isClearable || !isExact) && (
              <Button
                isCompact
                variant="quiet"
                icon={isClearable ? X : undefined}
                aria-label={`${isClearable ? "Clear" : "Paste"}: ${field.label}`}
                onClick={() => {
                  if (isExact) chooser.current?.focus();
                  if (isClearable) choose(undefined);
                  else paste("");
                }}
              >
                {!isClearable && "Paste"}
              </Button>
            )}
          </div>
          {isPasting && !isConcealed && (
            <textarea
              {...description}
              // biome-ignore lint/a11y/noAutofocus: the user has just asked for this field
              autoFocus
              className="input code"
              rows={3}
              aria-label={`Text of: ${field.label}`}
              placeholder="Hex, base64 or a C array"
              autoComplete="off"
              spellCheck={false}
              value={pasted.text}
              onChange={({ target }) => paste(target.value)}
            />
          )}
        </>
      )}
    </Field>
  );
}
