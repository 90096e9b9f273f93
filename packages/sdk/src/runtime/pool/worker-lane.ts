import { AnonattestError } from "../../errors.js";
import type { Verdict } from "../../verdict.js";
import { startThread, type Thread } from "./threads.js";
import type { Lane, Reply, Request, Task } from "./types.js";

/** Tasks sent ahead keep a worker busy while its reply waits for the calling thread. */
const TASKS_IN_FLIGHT = 4;

/** Why a request got no reply. */
export class WorkerDeath extends Error {
  /** Whether the worker had begun this request, which may therefore have killed it. */
  readonly wasRunning: boolean;

  constructor(wasRunning: boolean, cause: unknown) {
    super("the worker died", { cause });
    this.wasRunning = wasRunning;
  }
}

interface Pending {
  resolve(reply: Reply): void;
  reject(death: WorkerDeath): void;
}

/** One worker, seen from the calling thread. It holds the process only while it owes a reply. */
export class WorkerLane implements Lane {
  readonly #thread: Thread;
  readonly #pending: Pending[] = [];
  #isLoaded = false;
  #stopped: Promise<unknown> | undefined;

  /** Throws where threads are forbidden. */
  constructor(source: string) {
    this.#thread = startThread(source, {
      onMessage: (reply) => this.#receive(reply as Reply),
      onDeath: (cause) => this.stop(cause),
    });
  }

  /** A death while loading does not count: `load` reports it. */
  get diedInService(): boolean {
    return this.#isLoaded && this.#stopped !== undefined;
  }

  get room(): number {
    return this.#isLoaded && !this.#stopped ? TASKS_IN_FLIGHT - this.#pending.length : 0;
  }

  async load(module: object, options: object): Promise<void> {
    await this.#request({ load: { module, options } });
    this.#isLoaded = true;
  }

  async update(lists: object): Promise<void> {
    await this.#request({ update: lists });
  }

  async verify(task: Task): Promise<Verdict> {
    const reply = (await this.#request(task)) as NonNullable<Reply>;
    if ("refused" in reply) throw new AnonattestError(reply.refused);
    return reply;
  }

  /** Ends the thread, and rejects every unanswered request with a `WorkerDeath`. */
  stop(cause?: unknown): Promise<unknown> {
    if (this.#stopped) return this.#stopped;
    this.#thread.holdProcess(true);
    this.#stopped = this.#thread.stop();
    for (const [position, { reject }] of this.#pending.splice(0).entries()) {
      reject(new WorkerDeath(position === 0, cause));
    }
    return this.#stopped;
  }

  #request(request: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw new WorkerDeath(false, undefined);
      if (this.#pending.push({ resolve, reject }) === 1) this.#thread.holdProcess(true);
      try {
        this.#thread.post(request);
      } catch (cause) {
        // A worker that has missed an update must never answer again.
        this.stop(cause);
      }
    });
  }

  #receive(reply: Reply): void {
    if (this.#stopped) return;
    this.#pending.shift()?.resolve(reply);
    if (this.#pending.length === 0) this.#thread.holdProcess(false);
  }
}
