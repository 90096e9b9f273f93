/** Where an issuer keeps a join between its challenge and the response. */

export interface PendingJoin {
  /** 64 hex digits, different for each challenge. */
  id: string;
  /** Secret: whoever reads it can answer the challenge without the endorsement key. */
  pending: Uint8Array;
  /** In milliseconds, as `Date.now()` counts. The issuer checks it, and a store may clear out by it. */
  expiresAt: number;
}

/** Replicas of one issuer share a store, such as a table in their database. */
export interface ChallengeStore {
  put(join: PendingJoin): unknown;
  /** Removes a join and returns it, in one atomic step: that is what refuses a replay. */
  take(id: string): PendingJoin | undefined | Promise<PendingJoin | undefined>;
}

/** @internal When it is full the oldest goes, so that abandoned joins cannot keep a new one out. */
export class MemoryStore implements ChallengeStore {
  readonly #capacity: number;
  /** The oldest first. */
  readonly #joins = new Map<string, PendingJoin>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  put(join: PendingJoin): void {
    const now = Date.now();
    for (const { id, expiresAt } of this.#joins.values()) {
      if (this.#joins.size < this.#capacity && expiresAt > now) break;
      this.take(id)?.pending.fill(0);
    }
    this.#joins.set(join.id, join);
  }

  take(id: string): PendingJoin | undefined {
    const join = this.#joins.get(id);
    this.#joins.delete(id);
    return join;
  }

  wipe(): void {
    for (const id of this.#joins.keys()) this.take(id)?.pending.fill(0);
  }
}
