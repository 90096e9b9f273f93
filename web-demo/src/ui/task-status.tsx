import { Progress } from "@base-ui/react/progress";
import { useLayoutEffect, useRef } from "react";
import type { Task } from "../lib/use-task.js";
import { Button } from "./button.js";
import { ErrorNotice } from "./notice.js";

/** If it has the focus when it goes, that returns to whatever started the task. */
function StopButton({ onClick }: { onClick(): void }) {
  const ref = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const starter = document.activeElement;
    const stop = ref.current;
    return () => {
      if (document.activeElement !== stop) return;
      const surroundings = stop?.closest<HTMLElement>('[tabindex="-1"]');
      const canReturn = starter instanceof HTMLElement && surroundings?.contains(starter);
      (canReturn ? starter : surroundings)?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <Button ref={ref} isCompact onClick={onClick}>
      Stop
    </Button>
  );
}

/** A task's progress with a way to cancel it, or the error that ended it. */
export function TaskStatus({ task }: { task: Pick<Task, "progress" | "error" | "cancel"> }) {
  const { progress, error, cancel } = task;
  if (!progress) return <ErrorNotice error={error} />;
  return (
    <div className="task">
      <Progress.Root className="progress" value={progress.fraction ?? null} max={1}>
        <Progress.Label className="small">{progress.label}</Progress.Label>
        <Progress.Track className="progress-track">
          <Progress.Indicator className="progress-bar" />
        </Progress.Track>
      </Progress.Root>
      <StopButton onClick={cancel} />
    </div>
  );
}
