/** A list's entries in memory, so that a long one is opened, hashed and searched only once. */

import { areEqual, type ListKind } from "@anonattest/api";
import { sleep } from "../batcher.js";
import type { GroupState } from "../groups/state.js";
import { entryIdOf, openList, requireList } from "./publishing.js";

const REMEMBERED_LISTS = 8;
/** Other requests get a turn after this many, which take a few milliseconds. */
const HASHES_AT_ONCE = 2000;
const DIGITS = "0123456789abcdef";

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

/** Whether its hex holds these digits, at any place. It makes no text of the entry. */
function holdsDigits(entry: Uint8Array, digits: number[]): boolean {
  const digitAt = (place: number) => ((entry[place >> 1] as number) >> (place & 1 ? 0 : 4)) & 0xf;
  for (let start = 0; start + digits.length <= 2 * entry.length; start++) {
    let matched = 0;
    while (matched < digits.length && digitAt(start + matched) === digits[matched]) matched++;
    if (matched === digits.length) return true;
  }
  return false;
}

/** One version of a list. */
export class EntryIndex {
  readonly entries: Uint8Array[];
  #earlier: Promise<Hashed> | undefined;
  #hashed: Promise<Hashed> | undefined;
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

  /** The places, rising, of the entries whose id or hex holds the text, or that `byReason` names. */
  async search(text: string, byReason: () => Promise<Set<string>>): Promise<number[]> {
    if (this.#lastSearch?.text === text) return this.#lastSearch.matches;
    const lowerCase = text.toLowerCase();
    const digits = Array.from(lowerCase, (digit) => DIGITS.indexOf(digit));
    const isHex = !digits.includes(-1);
    const named = await byReason();
    const matches: number[] = [];
    for (const [place, id] of (isHex || named.size > 0 ? await this.ids() : []).entries()) {
      const entry = this.entries[place] as Uint8Array;
      if (named.has(id) || (isHex && (id.includes(lowerCase) || holdsDigits(entry, digits)))) {
        matches.push(place);
      }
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
