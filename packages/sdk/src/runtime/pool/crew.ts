import { LocalLane } from "./local-lane.js";
import type { Lane, SchemeVerifier } from "./types.js";
import { BATCHES_PER_WORKER, WorkerLane } from "./worker-lane.js";

/** All that it takes to make the same verifier in another thread. */
export interface Blueprint {
  /** A script that calls `serve`. */
  readonly source: string;
  readonly module: object;
  /** Copies, from which `verifier` was made. */
  readonly options: object;
  /** On the calling thread. It judges every update, and stands in when there is no worker. */
  readonly verifier: SchemeVerifier;
  /** The most tasks that travel, or are verified, together. */
  readonly batchSize: number;
}

/** Where a worker has started before, a failure to start may pass. */
const RESTART_ATTEMPTS = 3;

/** Keeps a number of workers alive, all with the same lists. */
export class Crew {
  #blueprint: Blueprint;
  #size: number;
  #workers: WorkerLane[] = [];
  #isStopped = false;
  readonly #local: LocalLane;

  constructor(blueprint: Blueprint, size: number) {
    this.#blueprint = blueprint;
    this.#size = size;
    this.#local = new LocalLane(blueprint.verifier, blueprint.batchSize);
  }

  get size(): number {
    return this.#size;
  }

  /** How many tasks one lane may hold. */
  get tasksPerLane(): number {
    return BATCHES_PER_WORKER * this.#blueprint.batchSize;
  }

  /** The lane with the most room, if any has some. */
  freeLane(): Lane | undefined {
    const lanes: Lane[] = this.#size > 0 ? this.#workers : [this.#local];
    let best: Lane | undefined;
    for (const lane of lanes) if (lane.room > (best?.room ?? 0)) best = lane;
    return best;
  }

  /** Starts a worker for each that is missing. Each promise resolves when one is up, or given up. */
  fillVacancies(attempts = RESTART_ATTEMPTS): Promise<void>[] {
    this.#workers = this.#workers.filter((worker) => !worker.diedInService);
    return Array.from({ length: this.#size - this.#workers.length }, () =>
      this.#startWorker(attempts),
    );
  }

  /** Throws, and changes nothing, if the lists are refused. `lists` must be the pool's own copies. */
  async update(lists: object): Promise<void> {
    const { verifier, options } = this.#blueprint;
    verifier.update(lists);
    this.#blueprint = { ...this.#blueprint, options: { ...options, ...lists } };
    // A worker takes requests in order, so every later task follows the update. One that fails
    // to apply it dies, and its replacement starts from the new blueprint.
    await Promise.allSettled(this.#workers.map((worker) => worker.update(lists)));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#workers.splice(0).map((worker) => worker.stop()));
  }

  /** When the attempts are used up, the crew shrinks, in the end to none. */
  async #startWorker(attempts: number): Promise<void> {
    const { source, module, options, batchSize } = this.#blueprint;
    let worker: WorkerLane | undefined;
    try {
      worker = new WorkerLane(source, batchSize);
      this.#workers.push(worker);
      await worker.load(module, options);
    } catch {
      this.#workers = this.#workers.filter((other) => other !== worker);
      if (attempts > 1 && !this.#isStopped) await this.#startWorker(attempts - 1);
      else this.#size--;
    }
  }
}
