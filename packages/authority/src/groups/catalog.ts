import { StampedCache } from "../store/cache.js";
import type { Store } from "../store/store.js";
import { type GroupState, readGroup } from "./state.js";

/** The groups in memory. Each use asks the store for its stamp, so none is ever stale. */
export class Catalog {
  readonly #store: Store;
  readonly #groups = new StampedCache<GroupState>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** It reflects every change that was acknowledged before the call, or before `stamp` was read. */
  async get(name: string, stamp?: string): Promise<GroupState> {
    return this.#groups.get(name, stamp ?? (await this.#store.stamp()), (known) =>
      this.#store.read((sql) => readGroup(sql, name, known)),
    );
  }
}
