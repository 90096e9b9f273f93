import { proxy } from "comlink";
import { useEffect, useState } from "react";
import { type TaskContext, useTask } from "../../lib/use-task.js";
import { BLANK, type Inputs } from "./inputs.js";
import type { Outcome, Stage } from "./outcome.js";
import { stopWorkers, taskWorker } from "./services.js";
import type { Example, Story } from "./work/examples.js";

const STAGES: Record<Stage, string> = {
  reading: "Step 1 of 3: reading the files",
  loading: "Step 2 of 3: checking the group key and each list's entries",
  verifying: "Step 3 of 3: checking the signature against the group and its lists",
  explaining: "Looking for the cause",
};

interface Run {
  inputs: Inputs;
  outcome?: Outcome;
  /** Of an example. */
  story?: Story | undefined;
}

/** In memory only, so that a list can be fetched from another page halfway through. */
let lastInputs = BLANK;

/** The form's values, and the run for exactly those values. */
export function useVerification() {
  const [inputs, setInputs] = useState(lastInputs);
  const [run, setRun] = useState<Run>();
  const task = useTask();
  useEffect(() => stopWorkers, []);
  useEffect(() => {
    lastInputs = inputs;
  }, [inputs]);

  async function judge(given: Inputs, { signal, report }: TaskContext, story?: Story) {
    setRun({ inputs: given });
    const onStage = proxy((stage: Stage) => report({ label: STAGES[stage] }));
    const outcome = await taskWorker.callOrStop((worker) => worker.judge(given, onStage), signal);
    setRun({ inputs: given, outcome, story });
  }

  const current = run?.inputs === inputs ? run : undefined;
  return {
    inputs,
    outcome: current?.outcome,
    story: current?.story,
    task: { ...task, error: current && task.error },

    change(change: Partial<Inputs>) {
      task.cancel();
      setRun(undefined);
      setInputs((before) => ({ ...before, ...change }));
    },

    clear() {
      task.cancel();
      stopWorkers();
      setRun(undefined);
      setInputs(BLANK);
    },

    verify: () => task.run(STAGES.reading, (context) => judge(inputs, context)),

    tryExample: (example: Example) =>
      task.run("Making a group, its keys and its lists", async (context) => {
        setRun({ inputs });
        const made = await taskWorker.callOrStop(
          (worker) => worker.makeExample(example),
          context.signal,
        );
        setInputs(made);
        await judge(made, context, example.story);
      }),
  };
}
