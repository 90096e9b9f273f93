import { useEffect, useRef, useState } from "react";
import { formatCount } from "../../lib/format.js";
import { useTask } from "../../lib/use-task.js";
import { type Inputs, LABELS, placing, type Slot } from "./inputs.js";
import type { Candidate, GroupFacts } from "./outcome.js";
import { place } from "./placement.js";
import { fieldWorker } from "./services.js";

const NOTHING = { placed: [] as string[], unplaced: [] as Candidate[] };

export type Sorting = ReturnType<typeof useSorting>;

/** Several files at once: where each went, and those that wait for the user's word. */
export function useSorting(
  inputs: Inputs,
  group: GroupFacts,
  onChange: (change: Partial<Inputs>) => void,
) {
  const task = useTask();
  const [state, setState] = useState(NOTHING);
  const latest = useRef(inputs);
  useEffect(() => {
    latest.current = inputs;
  });

  return {
    ...state,
    task,

    take: (files: File[]) =>
      task.run(`Reading ${formatCount(files.length, "file")}`, async ({ signal }) => {
        const found = await fieldWorker.callOrStop(
          (worker) => worker.candidatesOf(files, group),
          signal,
        );
        const { change, placed, unplaced } = place(found, latest.current);
        if (placed.length > 0) onChange(change);
        setState((before) => ({ placed, unplaced: [...before.unplaced, ...unplaced] }));
      }),

    /** Without a `slot`, the file is left out. */
    settle(candidate: Candidate, slot?: Slot) {
      if (slot) onChange(placing(slot, candidate.file));
      const fate = slot ? `went to “${LABELS[slot]}”` : "was left out";
      setState(({ placed, unplaced }) => ({
        placed: [...placed, `${candidate.file.name} ${fate}.`],
        unplaced: unplaced.filter((other) => other !== candidate),
      }));
    },

    /** Once a field is changed by hand, the account of where files went may be wrong. */
    forgetPlaced: () => setState((before) => ({ ...before, placed: [] })),

    reset() {
      task.cancel();
      setState(NOTHING);
    },
  };
}
