import { Download, FolderOpen, Undo2 } from "lucide-react";
import { useRef, useState } from "react";
import { download } from "../../../lib/download.js";
import { Button } from "../../../ui/button.js";
import { FormDialog } from "../../../ui/dialog.js";
import { FilePicker } from "../../../ui/file-picker.js";
import { OWN_PROGRAM } from "../model.js";
import { draftOf } from "../saved.js";
import type { Choices } from "../use-choices.js";
import { readSource } from "./text.js";

interface SourceActionsProps {
  choices: Choices;
  mostBytes: number;
  /** Also with undefined, once a file has been read. */
  onError(error: unknown): void;
}

interface Question {
  title: string;
  text: string;
  action: string;
  act(): void;
}

/** Open, Save and Restore. Whatever would overwrite an edit asks first. */
export function SourceActions({ choices, mostBytes, onError }: SourceActionsProps) {
  const { example, setup, setSource, chooseProgram } = choices;
  const picker = useRef<HTMLInputElement>(null);
  const [question, ask] = useState<Question>();

  async function open(file: File): Promise<void> {
    const source = await readSource(file, mostBytes);
    onError(undefined);
    const draft = draftOf(OWN_PROGRAM);
    const act = () => {
      draft.set(source);
      chooseProgram(OWN_PROGRAM);
    };
    if ((draft.get() ?? source) === source) return act();
    const text = `${file.name} takes its place. To keep a copy, cancel and save it first.`;
    ask({ title: "Replace your own program?", text, action: "Replace", act });
  }

  const askToRestore = () =>
    ask({
      title: "Discard your edits?",
      text: "The program goes back to how it came. To keep a copy, cancel and save it first.",
      action: "Discard",
      act: () => setSource(example.source),
    });

  return (
    <>
      <FilePicker
        ref={picker}
        aria-label="Source file"
        onPick={([file]) => open(file).catch(onError)}
      />
      <Button isCompact icon={FolderOpen} onClick={() => picker.current?.click()}>
        Open
      </Button>
      <Button isCompact icon={Download} onClick={() => download(`${example.id}.asm`, setup.source)}>
        Save
      </Button>
      <Button
        isCompact
        icon={Undo2}
        disabled={setup.source === example.source}
        onClick={askToRestore}
      >
        Restore
      </Button>
      {question && (
        <FormDialog
          isDangerous
          title={question.title}
          action={question.action}
          onClose={() => ask(undefined)}
          onSubmit={() => {
            question.act();
            ask(undefined);
          }}
        >
          <p>{question.text}</p>
        </FormDialog>
      )}
    </>
  );
}
