/** A worker pool for each group in use, kept in step with its lists. */

import type { ListKind } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import { bareFilesOf, type GroupState, listFilesOf, mapLists } from "../groups/state.js";
import type { Pool, Signed } from "../schemes/scheme.js";
import type { Settings } from "../settings.js";

/** Beyond this many, a group verifies on the calling thread until others have gone idle. */
const MOST_THREADS = 32;
const IDLE_MILLISECONDS = 5 * 60_000;

interface Entry {
  readonly history: string;
  readonly workers: number;
  /** Resolves once `versions` are in force. */
  ready: Promise<Pool>;
  readonly versions: { [Kind in ListKind]?: number };
  usedAt: number;
}

/** Versions only rise within one history. A restore begins another, and so does a new import. */
const historyOf = ({ epoch, row }: GroupState) => `${epoch}:${row.created_at}`;

export class Pools {
  readonly #settings: Settings;
  readonly #entries = new Map<string, Entry>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Against the lists of `state`, or newer ones. */
  async verify(state: GroupState, signed: Signed): Promise<Verdict> {
    const entry = this.#entryFor(state);
    entry.usedAt = Date.now();
    const pool = await entry.ready.catch((error) => {
      this.#drop(state.row.id, entry);
      throw error;
    });
    return pool.verify(signed);
  }

  /** Also lets a group that had no threads start again with some. */
  async closeIdle(): Promise<void> {
    const isIdle = ({ usedAt }: Entry) => Date.now() - usedAt > IDLE_MILLISECONDS;
    await this.#dropAll(isIdle);
    if (this.#workersForNext() > 0) await this.#dropAll(({ workers }) => workers === 0);
  }

  close(): Promise<void> {
    return this.#dropAll(() => true);
  }

  #workersForNext(): number {
    const { workers } = this.#settings;
    const running = [...this.#entries.values()].reduce((sum, entry) => sum + entry.workers, 0);
    return running === 0 || running + workers <= MOST_THREADS ? workers : 0;
  }

  #entryFor(state: GroupState): Entry {
    const entry = this.#entries.get(state.row.id);
    if (entry?.history !== historyOf(state)) return this.#start(state, entry);
    const newer = Object.values(state.lists).filter(
      ({ kind, version }) => version > (entry.versions[kind] ?? -1),
    );
    if (newer.length === 0) return entry;
    for (const { kind, version } of newer) entry.versions[kind] = version;
    const files = Object.fromEntries(newer.map(({ kind, file }) => [kind, file]));
    entry.ready = entry.ready.then(async (pool) => {
      await pool.update(files).catch((error) => pool.close().then(() => Promise.reject(error)));
      return pool;
    });
    return entry;
  }

  #start(state: GroupState, outdated: Entry | undefined): Entry {
    if (outdated) this.#drop(state.row.id, outdated);
    const workers = this.#workersForNext();
    const files = { ...bareFilesOf(state), ...listFilesOf(state) };
    const entry = {
      history: historyOf(state),
      workers,
      ready: state.scheme.createPool(files, { workers, maxQueue: this.#settings.maxQueue }),
      versions: mapLists(state, ({ version }) => version),
      usedAt: Date.now(),
    };
    this.#entries.set(state.row.id, entry);
    return entry;
  }

  /** The pool first answers those who were waiting for it. */
  async #drop(id: string, entry: Entry): Promise<void> {
    if (this.#entries.get(id) === entry) this.#entries.delete(id);
    const pool = await entry.ready.catch(() => undefined);
    await pool?.close();
  }

  async #dropAll(test: (entry: Entry) => boolean): Promise<void> {
    const chosen = [...this.#entries].filter(([, entry]) => test(entry));
    await Promise.all(chosen.map(([id, entry]) => this.#drop(id, entry)));
  }
}
