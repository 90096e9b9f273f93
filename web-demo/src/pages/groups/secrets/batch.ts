/** Secrets that the authority gives only once, made in several requests. */

import type { Client } from "@anonattest/client";
import { createObservable } from "../../../lib/observable.js";

export interface Order<Item> {
  wanted: number;
  perRequest: number;
  make(client: Client, count: number): Promise<Item[]>;
}

export interface BatchState {
  /** While it is "stopping", the request under way is finishing. */
  readonly phase: "running" | "stopping" | "ended";
  readonly error?: unknown;
}

/** No request is ever aborted, and no error drops what was made. */
export class Batch<Item> {
  readonly items: Item[] = [];
  readonly order: Order<Item>;
  readonly #state = createObservable<BatchState>({ phase: "ended" });
  #saved = 0;

  /** `state` is a new object after each change. */
  readonly subscribe = this.#state.subscribe;

  constructor(order: Order<Item>) {
    this.order = order;
  }

  get state(): BatchState {
    return this.#state.get();
  }

  /** Whether to drop it now would lose something. */
  get isAtRisk(): boolean {
    return this.state.phase !== "ended" || this.#saved < this.items.length;
  }

  /** Makes those that are still wanted. The session may be another than last time. It never rejects. */
  async run(client: Client): Promise<void> {
    if (this.state.phase !== "ended") return;
    const { wanted, perRequest, make } = this.order;
    this.#update({ phase: "running" });
    try {
      while (this.items.length < wanted && !this.#isStopping()) {
        this.items.push(...(await make(client, Math.min(perRequest, wanted - this.items.length))));
        this.#update(this.state);
      }
      this.#update({ phase: "ended" });
    } catch (error) {
      this.#update({ phase: "ended", error });
    }
  }

  stop(): void {
    if (this.state.phase === "running") this.#update({ phase: "stopping" });
  }

  /** `save` gets all that there are, and they count as saved if it succeeds. */
  async saveWith(save: (items: Item[]) => unknown): Promise<void> {
    const items = [...this.items];
    await save(items);
    this.#saved = items.length;
    this.#update(this.state);
  }

  #isStopping = () => this.state.phase === "stopping";

  #update(state: BatchState): void {
    this.#state.set({ ...state });
  }
}
