import { concat } from "../bytes.js";

function keyOf(entry: Uint8Array): string {
  return Reflect.apply(String.fromCharCode, undefined, entry);
}

/** The three bytes before `end`: a cheap first test, which spares most entries a `keyOf`. */
function tailOf(bytes: Uint8Array, end: number): number {
  return (bytes[end - 1] ?? 0) | ((bytes[end - 2] ?? 0) << 8) | ((bytes[end - 3] ?? 0) << 16);
}

/** Entries of one size, end to end and in order. A change makes a new table, in linear time. */
export class EntryTable {
  readonly entrySize: number;
  readonly bytes: Uint8Array;

  constructor(entrySize: number, bytes: Uint8Array = new Uint8Array(0)) {
    this.entrySize = entrySize;
    this.bytes = bytes;
  }

  get count(): number {
    return this.bytes.length / this.entrySize;
  }

  /** A view of the entries from `start` up to, but without, `end`. */
  range(start: number, end = start + 1): Uint8Array {
    return this.bytes.subarray(start * this.entrySize, end * this.entrySize);
  }

  /** Appends those of `entries` that are new, each once. */
  with(entries: readonly Uint8Array[]): EntryTable {
    const fresh = new Map(entries.map((entry) => [keyOf(entry), entry]));
    for (const index of this.#indexesOf(entries)) fresh.delete(keyOf(this.range(index)));
    return this.#join([this.bytes, ...fresh.values()]);
  }

  /** Drops every copy of `entries`. */
  without(entries: readonly Uint8Array[]): EntryTable {
    const gaps = [...this.#indexesOf(entries), this.count];
    return this.#join(gaps.map((gap, i) => this.range((gaps[i - 1] ?? -1) + 1, gap)));
  }

  #indexesOf(entries: readonly Uint8Array[]): number[] {
    const { bytes, count, entrySize } = this;
    if (count === 0) return [];
    const tails = new Set(entries.map((entry) => tailOf(entry, entrySize)));
    const keys = new Set(entries.map(keyOf));
    const indexes: number[] = [];
    for (let index = 0; index < count; index++) {
      const mayMatch = tails.has(tailOf(bytes, (index + 1) * entrySize));
      if (mayMatch && keys.has(keyOf(this.range(index)))) indexes.push(index);
    }
    return indexes;
  }

  #join(parts: readonly Uint8Array[]): EntryTable {
    return new EntryTable(this.entrySize, concat(parts));
  }
}
