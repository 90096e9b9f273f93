import { useCallback, useEffect, useRef, useState } from "react";

export interface TaskProgress {
  /** Such as "256 of 1,000 keys". */
  label: string;
  /** From 0 to 1. Absent while the total is unknown. */
  fraction?: number | undefined;
}

export interface TaskContext {
  signal: AbortSignal;
  report(progress: TaskProgress): void;
}

export interface Task {
  /** Defined while it runs. */
  readonly progress: TaskProgress | undefined;
  readonly error: unknown;
  /** Cancels any earlier run. It never rejects, and gives undefined after an error or a cancellation. */
  run<Result>(
    label: string,
    work: (context: TaskContext) => Promise<Result>,
  ): Promise<Result | undefined>;
  cancel(): void;
}

/** Long work, with progress for `TaskStatus`. Leaving the page cancels it. */
export function useTask(): Task {
  const [state, setState] = useState<{ progress?: TaskProgress; error?: unknown }>({});
  const current = useRef<AbortController>(undefined);
  const cancel = useCallback(() => current.current?.abort(), []);
  useEffect(() => cancel, [cancel]);

  const run: Task["run"] = useCallback(async (label, work) => {
    current.current?.abort();
    const controller = new AbortController();
    current.current = controller;
    const { signal } = controller;
    const update = (next: typeof state) => current.current === controller && setState(next);
    update({ progress: { label } });
    // A worker reports by a channel of its own, so its last report may come after its answer.
    let isOver = false;
    const report = (progress: TaskProgress) => void (isOver || update({ progress }));
    try {
      const result = await work({ signal, report });
      update({});
      return result;
    } catch (error) {
      update(signal.aborted ? {} : { error });
      return undefined;
    } finally {
      isOver = true;
    }
  }, []);

  return { progress: state.progress, error: state.error, run, cancel };
}
