/** Step, Run, Stop and Reset, as calls to the worker that never overlap. */

import { createObservable } from "../../lib/observable.js";
import type { Breakpoint } from "./breakpoints.js";
import type { Loaded, Setup, Snapshot, State } from "./model.js";

/** A run reports, and can be stopped, after this many instructions. */
const SLICE_STEPS = 8192;

export interface Remote {
  load(setup: Setup): Promise<State>;
  advance(maxSteps: number, breakpoints: readonly Breakpoint[]): Promise<Snapshot>;
}

export interface View {
  /** What `loaded` and `snapshot` are of. */
  setup?: Setup;
  loaded?: Loaded;
  snapshot?: Snapshot;
  isRunning: boolean;
  /** Counts the commands that have ended, after each of which the next instruction is shown. */
  moves: number;
  error?: unknown;
}

export class Debugger {
  /** A run under way heeds a change to them. */
  breakpoints: readonly Breakpoint[] = [];
  readonly #remote: Remote;
  readonly #view = createObservable<View>({ isRunning: false, moves: 0 });
  #queue = Promise.resolve();
  #run: AbortController | undefined;
  #latest: Setup | undefined;

  constructor(remote: Remote) {
    this.#remote = remote;
  }

  readonly view = this.#view.get;
  readonly subscribe = this.#view.subscribe;

  /** It does nothing if this setup is loaded already, or another is asked for meanwhile. */
  load(setup: Setup): Promise<void> {
    this.#latest = setup;
    return this.#enqueue(async () => {
      if (this.#latest === setup) await this.#prepare(setup);
    });
  }

  step(setup: Setup): Promise<void> {
    return this.#command(async () => {
      if (await this.#prepare(setup)) await this.#advance(1);
    });
  }

  /** One that has halted or faulted runs again from its start. */
  run(setup: Setup): Promise<void> {
    this.stop();
    this.#run = new AbortController();
    const { signal } = this.#run;
    return this.#command(async () => {
      this.#update({ isRunning: true });
      if (this.view().snapshot?.status !== "ready") await this.#restart(setup);
      let goesOn = await this.#prepare(setup);
      while (goesOn && !signal.aborted) {
        const { status, isAtBreakpoint } = await this.#advance(SLICE_STEPS);
        goesOn = status === "ready" && !isAtBreakpoint;
      }
    });
  }

  stop(): void {
    this.#run?.abort();
  }

  reset(setup: Setup): Promise<void> {
    this.stop();
    return this.#command(() => this.#restart(setup));
  }

  /** Whether the processor can then go on. After an error, the worker may have lost its state. */
  async #prepare(setup: Setup): Promise<boolean> {
    if (this.view().setup !== setup || this.view().error) await this.#restart(setup);
    return Boolean(this.view().loaded?.canRun) && this.view().snapshot?.status === "ready";
  }

  async #restart(setup: Setup): Promise<void> {
    this.#update({ setup, ...(await this.#remote.load(setup)), error: undefined });
  }

  async #advance(maxSteps: number): Promise<Snapshot> {
    const snapshot = await this.#remote.advance(maxSteps, this.breakpoints);
    this.#update({ snapshot });
    return snapshot;
  }

  #command(work: () => Promise<void>): Promise<void> {
    return this.#enqueue(() =>
      work().finally(() => this.#update({ isRunning: false, moves: this.view().moves + 1 })),
    );
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).catch((error) => this.#update({ error }));
    return this.#queue;
  }

  #update(change: Partial<View>): void {
    this.#view.set({ ...this.view(), ...change });
  }
}
