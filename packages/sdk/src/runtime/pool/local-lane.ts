import type { Verdict } from "../../verdict.js";
import { verifyTasks } from "./tasks.js";
import type { Lane, SchemeVerifier, Task } from "./types.js";

/** After this much work, timers, input and painting get a turn. */
const SLICE_MILLISECONDS = 16;

/** Verifies on the calling thread, for where there are no workers. */
export class LocalLane implements Lane {
  readonly #verifier: SchemeVerifier;
  readonly #batchSize: number;
  /** The tasks that wait for the pause to end. */
  #batch: { tasks: Task[]; verdicts: Promise<Verdict[]> } | undefined;
  #millisecondsWorked = 0;

  constructor(verifier: SchemeVerifier, batchSize: number) {
    this.#verifier = verifier;
    this.#batchSize = verifier.verifyBatch ? batchSize : 1;
  }

  get room(): number {
    return this.#batchSize - (this.#batch?.tasks.length ?? 0);
  }

  async verify(task: Task): Promise<Verdict> {
    if (!this.#batch) {
      const tasks: Task[] = [];
      this.#batch = { tasks, verdicts: this.#verifyAfterPause(tasks) };
    }
    const index = this.#batch.tasks.push(task) - 1;
    return (await this.#batch.verdicts)[index] as Verdict;
  }

  async #verifyAfterPause(tasks: readonly Task[]): Promise<Verdict[]> {
    // Always a pause, however short, so that the caller's own code goes on first.
    await this.#pause();
    const start = Date.now();
    try {
      return verifyTasks(this.#verifier, tasks);
    } finally {
      this.#millisecondsWorked += Math.max(Date.now() - start, 0);
      this.#batch = undefined;
    }
  }

  async #pause(): Promise<void> {
    if (this.#millisecondsWorked < SLICE_MILLISECONDS) return;
    this.#millisecondsWorked = 0;
    await new Promise((resolve) => setTimeout(resolve));
  }
}
