import { Boxes, Eraser, ShieldQuestionMark } from "lucide-react";
import { type DragEvent, lazy, Suspense, useContext, useEffect, useRef, useState } from "react";
import { BackendContext } from "../../backend/backend.js";
import { Button } from "../../ui/button.js";
import { Notice } from "../../ui/notice.js";
import { Card, Page } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { TaskStatus } from "../../ui/task-status.js";
import { DropZone } from "./drop-zone.js";
import { ExampleMenu, NothingYet, STORIES } from "./examples.js";
import { isBlank } from "./inputs.js";
import { Result } from "./result.js";
import { SignatureFields } from "./signature-fields.js";
import type { FormState } from "./slot-fields.js";
import { factsOfGroup, useNotes } from "./use-notes.js";
import { useSorting } from "./use-sorting.js";
import { useVerification } from "./use-verification.js";
import { VerifyForm } from "./verify-form.js";
import type { Example } from "./work/examples.js";
import "./verify.css";

const FillDialog = lazy(() => import("./fill-dialog.js"));

/** Scrolls only if its beginning is out of sight, or nearly. */
function reveal(element: HTMLElement): void {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
}

export default function VerifyPage() {
  const hasStore = useContext(BackendContext) !== undefined;
  const [isFilling, setFilling] = useState(false);
  const { inputs, outcome, story, task, ...actions } = useVerification();
  const notes = useNotes(inputs);
  const sorting = useSorting(inputs, factsOfGroup(notes.group), actions.change);
  const answer = useRef<HTMLDivElement>(null);

  const form: FormState = {
    inputs,
    notes,
    change(change) {
      if (Object.values(change).some((value) => !value || value instanceof File))
        sorting.forgetPlaced();
      actions.change(change);
    },
  };

  /** The answer's own buttons come and go, so it takes the focus itself. */
  const focusAnswer = () => answer.current?.focus({ preventScroll: true });
  const news = outcome ?? task.error ?? Boolean(task.progress);
  useEffect(() => {
    if (news && answer.current) reveal(answer.current);
  }, [news]);

  function onTry(example: Example): void {
    sorting.reset();
    focusAnswer();
    actions.tryExample(example);
  }

  /** Several files are sorted wherever they land, and one only if it misses every field. */
  const takingAtLeast = (count: number) => (event: DragEvent) => {
    const { files } = event.dataTransfer;
    if (files.length < count || event.isDefaultPrevented()) return;
    event.preventDefault();
    sorting.take([...files]);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Choose files" does the same by keyboard
    <div onDropCapture={takingAtLeast(2)} onDrop={takingAtLeast(1)}>
      <Page
        title="Verify"
        lead="Check that a member of a group signed a message. It all runs in this browser, and nothing is uploaded."
        actions={
          <>
            {hasStore && (
              <Button icon={Boxes} onClick={() => setFilling(true)}>
                Fill from a group
              </Button>
            )}
            <ExampleMenu onTry={onTry} />
          </>
        }
      >
        <div className="columns verify-columns">
          <Card
            title="Inputs"
            actions={
              <Button
                variant="quiet"
                isCompact
                icon={Eraser}
                onClick={() => {
                  sorting.reset();
                  actions.clear();
                }}
              >
                Clear all
              </Button>
            }
          >
            <DropZone sorting={sorting} />
            <VerifyForm
              form={form}
              onSubmit={() => {
                focusAnswer();
                actions.verify();
              }}
            />
          </Card>
          <div className="stack">
            <div ref={answer} className="verify-answer" tabIndex={-1} aria-live="polite">
              <Card title="Result">
                <TaskStatus
                  task={{
                    ...task,
                    cancel() {
                      task.cancel();
                      focusAnswer();
                    },
                  }}
                />
                {story && <Notice tone="accent">{STORIES[story].invitation}</Notice>}
                {outcome && (
                  <Result
                    {...{ outcome, notes }}
                    unplaced={sorting.unplaced.filter(({ slots }) => slots.length > 0).length}
                  />
                )}
                {!outcome && !task.progress && isBlank(inputs) && <NothingYet onTry={onTry} />}
                {!outcome && !task.progress && !task.error && !isBlank(inputs) && (
                  <Empty icon={ShieldQuestionMark} title="Not verified yet">
                    Press “Verify” when the inputs are ready. A result is cleared as soon as one of
                    them changes.
                  </Empty>
                )}
              </Card>
            </div>
            <SignatureFields form={form} />
          </div>
        </div>
      </Page>
      <Suspense>
        {isFilling && <FillDialog onFill={form.change} onClose={() => setFilling(false)} />}
      </Suspense>
    </div>
  );
}
