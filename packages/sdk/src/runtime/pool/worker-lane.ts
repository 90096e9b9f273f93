import { AnonattestError } from "../../errors.js";
import type { Verdict } from "../../verdict.js";
import { startThread, type Thread } from "./threads.js";
import type { Lane, Reply, Request, Task } from "./types.js";

/**
 * A message costs the calling thread about a twentieth of a verification, so while a worker has
 * enough to do, its next tasks are gathered into one.
 */
export const DEFAULT_BATCH_SIZE = 4;
/** The second batch keeps a worker busy while its replies wait for the calling thread. */
export const BATCHES_PER_WORKER = 2;

/** Why a request got no reply. */
export class WorkerDeath extends Error {
  /** Whether the request was in the batch that the worker was running, and may have killed it. */
  readonly wasRunning: boolean;

  constructor(wasRunning: boolean, cause: unknown) {
    super("the worker died", { cause });
    this.wasRunning = wasRunning;
  }
}

interface Pending {
  readonly batch: readonly Request[];
  resolve(reply: Reply): void;
  reject(death: WorkerDeath): void;
}

/** One worker, seen from the calling thread. It holds the process only while it owes a reply. */
export class WorkerLane implements Lane {
  readonly #thread: Thread;
  readonly #batchSize: number;
  readonly #pending: Pending[] = [];
  #unsent: Request[] = [];
  #isLoaded = false;
  #stopped: Promise<unknown> | undefined;

  /** Throws where threads are forbidden. */
  constructor(source: string, batchSize: number) {
    this.#batchSize = batchSize;
    this.#thread = startThread(source, {
      onMessage: (replies) => this.#receive(replies as Reply[]),
      onDeath: (cause) => this.stop(cause),
    });
  }

  /** A death while loading does not count: `load` reports it. */
  get diedInService(): boolean {
    return this.#isLoaded && this.#stopped !== undefined;
  }

  get room(): number {
    if (!this.#isLoaded || this.#stopped) return 0;
    return BATCHES_PER_WORKER * this.#batchSize - this.#pending.length;
  }

  async load(module: object, options: object): Promise<void> {
    await this.#request({ load: { module, options } }, true);
    this.#isLoaded = true;
  }

  async update(lists: object): Promise<void> {
    await this.#request({ update: lists }, true);
  }

  async verify(task: Task, isAlone: boolean): Promise<Verdict> {
    const reply = (await this.#request(task, isAlone)) as NonNullable<Reply>;
    if ("refused" in reply) throw new AnonattestError(reply.refused);
    return reply;
  }

  /** Ends the thread, and rejects every unanswered request with a `WorkerDeath`. */
  stop(cause?: unknown): Promise<unknown> {
    if (this.#stopped) return this.#stopped;
    this.#thread.holdProcess(true);
    this.#stopped = this.#thread.stop();
    const oldest = this.#pending[0]?.batch;
    for (const { batch, reject } of this.#pending.splice(0)) {
      reject(new WorkerDeath(batch === oldest, cause));
    }
    return this.#stopped;
  }

  #request(request: Request, isAlone: boolean): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (isAlone) this.#send();
      if (this.#stopped) throw new WorkerDeath(false, undefined);
      const batch = this.#unsent;
      batch.push(request);
      if (this.#pending.push({ batch, resolve, reject }) === 1) this.#thread.holdProcess(true);
      if (isAlone || batch.length === this.#batchSize || this.#isRunningDry) this.#send();
    });
  }

  get #isRunningDry(): boolean {
    return this.#pending.length - this.#unsent.length < this.#batchSize;
  }

  #send(): void {
    const batch = this.#unsent;
    if (batch.length === 0) return;
    this.#unsent = [];
    try {
      this.#thread.post(batch);
    } catch (cause) {
      // A worker that has missed an update must never answer again.
      this.stop(cause);
    }
  }

  #receive(replies: Reply[]): void {
    if (this.#stopped) return;
    for (const reply of replies) this.#pending.shift()?.resolve(reply);
    if (this.#pending.length === 0) this.#thread.holdProcess(false);
    else if (this.#isRunningDry) this.#send();
  }
}
