import { AnonattestError } from "../../errors.js";
import type { Verdict } from "../../verdict.js";
import { onAbort } from "./abort.js";
import type { Crew } from "./crew.js";
import type { Lane, Signal, Task } from "./types.js";
import { WorkerDeath } from "./worker-lane.js";

/** One death may be chance, or a neighbour's doing. After two, the task is taken to be the cause. */
const DEATHS_PER_TASK = 2;

interface Job {
  readonly task: Task;
  deaths: number;
  resolve(verdict: Verdict): void;
  reject(error: unknown): void;
}

/** Hands tasks to a crew's lanes, first come first served. */
export class Queue {
  readonly capacity: number;
  readonly #crew: Crew;
  readonly #unanswered = new Set<Job>();
  /** The part of `#unanswered` that no lane has. */
  readonly #waiting: Job[] = [];
  readonly #sleepers: (() => void)[] = [];
  /** How many of `#unanswered` belong to batches. */
  #batched = 0;
  #closing: Promise<void> | undefined;

  constructor(crew: Crew, capacity: number) {
    this.#crew = crew;
    this.capacity = capacity;
  }

  get isFull(): boolean {
    return this.#unanswered.size >= this.capacity;
  }

  /** Batches wait for room and single calls cannot, so batches get only half of the queue. */
  get isFullForBatches(): boolean {
    return this.isFull || 2 * this.#batched >= this.capacity;
  }

  checkOpen(): void {
    if (this.#closing) throw new AnonattestError("pool-closed");
  }

  /** Resolves when any job has been answered. There must be one. */
  nextAnswer(): Promise<void> {
    return new Promise((resolve) => this.#sleepers.push(resolve));
  }

  /** The queue must be open and not full. */
  add(task: Task, signal: Signal | undefined, isBatched: boolean): Promise<Verdict> {
    return new Promise((resolve, reject) => {
      const finish = () => {
        stopWatching();
        if (this.#unanswered.delete(job) && isBatched) this.#batched--;
        for (const wake of this.#sleepers.splice(0)) wake();
      };
      const job: Job = {
        task,
        deaths: 0,
        resolve(verdict) {
          finish();
          resolve(verdict);
        },
        reject(error) {
          finish();
          reject(error);
        },
      };
      const stopWatching = onAbort(signal, () => {
        const position = this.#waiting.indexOf(job);
        if (position >= 0) this.#waiting.splice(position, 1);
        job.reject(signal?.reason);
      });
      this.#unanswered.add(job);
      if (isBatched) this.#batched++;
      this.#waiting.push(job);
      this.dispatch();
    });
  }

  /** Dead workers are replaced only here, while work waits, so an idle pool starts none. */
  dispatch(): void {
    if (this.#waiting.length === 0) return;
    for (const started of this.#crew.fillVacancies()) started.then(() => this.dispatch());
    while (this.#waiting.length > 0) {
      const lane = this.#crew.freeLane();
      if (!lane) return;
      this.#run(this.#waiting.shift() as Job, lane);
    }
  }

  /** Answers what was accepted, then stops the crew. */
  close(): Promise<void> {
    this.#closing ??= this.#drain();
    return this.#closing;
  }

  async #drain(): Promise<void> {
    while (this.#unanswered.size > 0) await this.nextAnswer();
    await this.#crew.stop();
  }

  async #run(job: Job, lane: Lane): Promise<void> {
    try {
      job.resolve(await lane.verify(job.task, job.deaths > 0));
    } catch (error) {
      if (error instanceof WorkerDeath) this.#retry(job, error);
      else job.reject(error);
    }
    this.dispatch();
  }

  #retry(job: Job, { wasRunning, cause }: WorkerDeath): void {
    if (!this.#unanswered.has(job)) return;
    if (wasRunning) job.deaths++;
    if (job.deaths < DEATHS_PER_TASK) this.#waiting.unshift(job);
    else job.reject(new AnonattestError("worker-failed", { cause }));
  }
}
