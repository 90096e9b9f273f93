import { Progress } from "@base-ui/react/progress";
import type { Task } from "../lib/use-task.js";
import { Button } from "./button.js";
import { ErrorNotice } from "./notice.js";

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
      <Button isCompact onClick={cancel}>
        Stop
      </Button>
    </div>
  );
}
