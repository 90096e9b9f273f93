import { useEffect, useState, useSyncExternalStore } from "react";
import { useDebounced } from "../../lib/use-debounced.js";
import type { Breakpoint } from "./breakpoints.js";
import { Debugger, type Remote } from "./debugger.js";
import type { Setup } from "./model.js";
import { processorWorker } from "./service.js";

const remote: Remote = {
  load: (setup) => processorWorker.call((worker) => worker.load(setup)),
  advance: (...terms) => processorWorker.call((worker) => worker.advance(...terms)),
};

export interface Commands {
  step(): void;
  run(): void;
  stop(): void;
  reset(): void;
}

/** A new `setup` stops any run. It is loaded at the next pause in typing, or by the next command. */
export function useDebugger(setup: Setup, breakpoints: readonly Breakpoint[]) {
  const [session] = useState(() => new Debugger(remote));
  const view = useSyncExternalStore(session.subscribe, session.view);
  const isSettled = useDebounced(setup) === setup;
  useEffect(() => {
    if (isSettled) session.load(setup);
  }, [session, setup, isSettled]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a run is of one setup
  useEffect(() => () => session.stop(), [session, setup]);
  useEffect(() => {
    session.breakpoints = breakpoints;
  }, [session, breakpoints]);

  const commands: Commands = {
    step: () => session.step(setup),
    run: () => session.run(setup),
    stop: () => session.stop(),
    reset: () => session.reset(setup),
  };
  return { view, commands };
}
