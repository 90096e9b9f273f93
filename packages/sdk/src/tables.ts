import type { Resident } from "./runtime/workspace.js";

/** About as many uses as it takes the tables to save the time of building them. */
const USES_BEFORE_TABLES = 128;

/** Tables that exist only while they are worth their time and memory. */
export class LazyTables {
  readonly #build: () => Resident;
  readonly #budget: TableBudget | undefined;
  #tables: Resident | undefined;
  #uses = 0;

  constructor(build: () => Resident, budget?: TableBudget) {
    this.#build = build;
    this.#budget = budget;
  }

  /** Counts one use, and gives the tables if there are any. */
  use(): Resident | undefined {
    if (!this.#tables && this.#uses++ >= USES_BEFORE_TABLES && this.#budget?.isUseless !== true) {
      this.#tables = this.#build();
    }
    if (this.#tables) this.#budget?.charge(this, this.#tables.bytes.length);
    return this.#tables;
  }

  /** They must then be earned again, so that a tight budget cannot make every call build them. */
  drop(): void {
    this.#tables = undefined;
    this.#uses = 0;
    this.#budget?.release(this);
  }
}

/** Keeps the tables of many holders within a number of bytes. The least recently used go first. */
export class TableBudget {
  /** Set once tables have proved larger than the whole budget. */
  isUseless = false;
  readonly #limit: number;
  /** In the order of their last use. */
  readonly #sizes = new Map<LazyTables, number>();
  #bytes = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get bytes(): number {
    return this.#bytes;
  }

  charge(tables: LazyTables, size: number): void {
    this.release(tables);
    this.#sizes.set(tables, size);
    this.#bytes += size;
    this.isUseless = size > this.#limit;
    for (const oldest of this.#sizes.keys()) {
      if (this.#bytes <= this.#limit) break;
      oldest.drop();
    }
  }

  release(tables: LazyTables): void {
    this.#bytes -= this.#sizes.get(tables) ?? 0;
    this.#sizes.delete(tables);
  }
}
