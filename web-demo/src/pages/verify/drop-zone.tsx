import { Files } from "lucide-react";
import { useRef } from "react";
import { Button } from "../../ui/button.js";
import { FilePicker } from "../../ui/file-picker.js";
import { Notice } from "../../ui/notice.js";
import { TaskStatus } from "../../ui/task-status.js";
import { LABELS, type Slot } from "./inputs.js";
import type { Candidate } from "./outcome.js";
import type { Sorting } from "./use-sorting.js";

function Question({ candidate, onAnswer }: { candidate: Candidate; onAnswer(slot?: Slot): void }) {
  const { file, slots, doubt } = candidate;
  const title = slots.length > 0 ? `Where does ${file.name} go?` : `${file.name} was not used`;
  return (
    <Notice tone="warning" role="alert" title={title}>
      <p>{doubt}</p>
      <div className="row">
        {slots.map((slot) => (
          <Button key={slot} isCompact onClick={() => onAnswer(slot)}>
            {LABELS[slot]}
          </Button>
        ))}
        <Button isCompact variant="quiet" onClick={() => onAnswer()}>
          {slots.length > 0 ? "Leave it out" : "Dismiss"}
        </Button>
      </div>
    </Notice>
  );
}

/** The page takes the drop itself, wherever it lands. */
export function DropZone({ sorting }: { sorting: Sorting }) {
  const picker = useRef<HTMLInputElement>(null);
  const chooser = useRef<HTMLButtonElement>(null);
  const { placed, unplaced, task } = sorting;
  return (
    <div className="stack tight">
      <div className="file-zone verify-drop">
        <Files />
        <p>Drop all your files at once. Each finds its own field.</p>
        <FilePicker ref={picker} aria-label="Several files" multiple onPick={sorting.take} />
        <Button ref={chooser} isCompact onClick={() => picker.current?.click()}>
          Choose files
        </Button>
      </div>
      <TaskStatus task={task} />
      <p
        role="status"
        className={placed.length > 0 ? "field-hint verify-lines" : "visually-hidden"}
      >
        {placed.join("\n")}
      </p>
      {unplaced.map((candidate, index) => (
        <Question
          // biome-ignore lint/suspicious/noArrayIndexKey: two files may have one name, and it holds no state
          key={index}
          candidate={candidate}
          onAnswer={(slot) => {
            sorting.settle(candidate, slot);
            if (index === unplaced.length - 1) chooser.current?.focus();
          }}
        />
      ))}
    </div>
  );
}
