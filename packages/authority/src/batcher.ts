import { sleep } from "./sleep.js";

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Keeps a statement's parameters, and the number of different statements, small. */
const LARGEST_BATCH = 64;

/**
 * Gathers calls, so that they share a query or a commit. An item joins only a batch that has not
 * begun, so its result is never older than its call. A lone call does not wait.
 */
export class Batcher<Item, Result> {
  readonly #run: (items: Item[]) => Promise<Result[]>;
  readonly #interval: number;
  readonly #waiting: Waiting<Item, Result>[] = [];
  #isDraining = false;
  #nextStart = 0;

  /**
   * A batch that is not full waits a millisecond, and one for each item of the one before, but at most
   * `interval`. So a crowd shares the cost, and a few callers hardly wait.
   */
  constructor(interval: number, run: (items: Item[]) => Promise<Result[]>) {
    this.#interval = interval;
    this.#run = run;
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (!this.#isDraining) this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#waiting.length > 0) {
      const pause = this.#nextStart - performance.now();
      if (pause > 0 && this.#waiting.length < LARGEST_BATCH) await sleep(pause);
      const batch = this.#waiting.splice(0, LARGEST_BATCH);
      this.#nextStart = performance.now() + Math.min(this.#interval, 1 + batch.length);
      try {
        const results = await this.#run(batch.map(({ item }) => item));
        for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#isDraining = false;
  }
}
