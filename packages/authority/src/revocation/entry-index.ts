/** A list's entries in memory, so that a long one is opened, hashed and searched only once. */

import { areEqual, type ListKind, toHex } from "@anonattest/api";
import { entryIdOf, openList, requireList } from "../groups/lists.js";
import type { GroupState } from "../groups/state.js";
import { sleep } from "../sleep.js";

const REMEMBERED_LISTS = 8;
/** Other requests get a turn after this many, which take a few milliseconds. */
const HASHES_AT_ONCE = 2000;
/** As many as fit in 32 bits, at either half of a byte. */
const WINDOW_DIGITS = 6;

interface Hashed {
  readonly entries: Uint8Array[];
  readonly ids: string[];
}

/** An edit removes entries or appends them, so one pass finds the ids that `earlier` has. */
async function hash(entries: Uint8Array[], earlier: Hashed | undefined): Promise<Hashed> {
  const known = earlier?.entries ?? [];
  const ids: string[] = [];
  let [next, hashes] = [0, 0];
  for (const entry of entries) {
    while (next < known.length && !areEqual(known[next] as Uint8Array, entry)) next++;
    const id = earlier?.ids[next++];
    ids.push(id ?? entryIdOf(entry));
    if (!id && ++hashes % HASHES_AT_ONCE === 0) await sleep(0);
  }
  return { entries, ids };
}

/** Whether an entry's hex holds these digits. Text is made only of one that has the first few. */
function finderOf(hex: string): (entry: Uint8Array) => boolean {
  const head = hex.slice(0, WINDOW_DIGITS);
  const [wanted, mask] = [Number.parseInt(head, 16), 16 ** head.length - 1];
  return (entry) => {
    let window = 0;
    for (let place = 0; place < entry.length; place++) {
      window = (window << 8) | (entry[place] as number);
      if ((window & mask) === wanted || ((window >> 4) & mask) === wanted)
        return toHex(entry).includes(hex);
    }
    return false;
  };
}

/** Each reason in lower case, with the ids of its entries. */
export type Reasons = { reason: string; ids: string[] }[];

/** One version of a list. */
export class EntryIndex {
  readonly entries: Uint8Array[];
  #earlier: Promise<Hashed> | undefined;
  #hashed: Promise<Hashed> | undefined;
  #reasons: Reasons | undefined;
  #lastSearch: { text: string; matches: number[] } | undefined;

  constructor(entries: Uint8Array[], earlier: EntryIndex | undefined) {
    this.entries = entries;
    this.#earlier = earlier && (earlier.#hashed ?? earlier.#earlier);
  }

  /** Of every entry, in order. */
  async ids(): Promise<string[]> {
    this.#hashed ??= Promise.resolve(this.#earlier).then((earlier) => hash(this.entries, earlier));
    this.#earlier = undefined;
    return (await this.#hashed).ids;
  }

  /** The places, rising, of the entries whose id, hex or reason holds the text, in any case. */
  async search(search: string, readReasons: () => Promise<Reasons>): Promise<number[]> {
    const text = search.toLowerCase();
    if (this.#lastSearch?.text === text) return this.#lastSearch.matches;
    this.#reasons ??= await readReasons();
    const byReason = new Set(
      this.#reasons.flatMap(({ reason, ids }) => (reason.includes(text) ? ids : [])),
    );
    const holdsHex = /^[0-9a-f]+$/.test(text) && finderOf(text);
    const matches: number[] = [];
    for (const [place, id] of (holdsHex || byReason.size > 0 ? await this.ids() : []).entries()) {
      const entry = this.entries[place] as Uint8Array;
      if (byReason.has(id) || (holdsHex && (id.includes(text) || holdsHex(entry))))
        matches.push(place);
    }
    this.#lastSearch = { text, matches };
    return matches;
  }
}

/** Those of the lists that were last asked for. */
export class EntryIndexes {
  readonly #lists = new Map<string, { stamp: string; index: EntryIndex }>();

  async of(state: GroupState, kind: ListKind): Promise<EntryIndex> {
    const { owner, digest, published_at } = requireList(state, kind);
    // Reasons change only with the list, or with a restore.
    const [key, stamp] = [`${kind} ${owner}`, `${state.epoch} ${published_at} ${digest}`];
    const known = this.#lists.get(key);
    const index =
      known?.stamp === stamp
        ? known.index
        : new EntryIndex((await openList(state, kind)).entries(), known?.index);
    this.#lists.delete(key);
    this.#lists.set(key, { stamp, index });
    const [oldest = key] = this.#lists.keys();
    if (this.#lists.size > REMEMBERED_LISTS) this.#lists.delete(oldest);
    return index;
  }
}
