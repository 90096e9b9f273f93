/** The worker pool, for any scheme whose verifier has `verify` and `update`. */

import { AnonattestError } from "../../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  isBytes,
  viewOf,
  viewOfText,
} from "../../inputs.js";
import { LIMITS, limitOf } from "../../limits.js";
import type { ListVersions, Verdict } from "../../verdict.js";
import { compiledModule, type InlinedWasm } from "../modules.js";
import { checkSignal, onAbort } from "./abort.js";
import { Crew } from "./crew.js";
import { Queue } from "./queue.js";
import { countCores } from "./threads.js";
import type {
  CancelOptions,
  PoolOptions,
  SchemeVerifier,
  Signal,
  VerifyManyOptions,
} from "./types.js";
import { TASKS_PER_WORKER } from "./worker-lane.js";

const MAX_WORKERS = 256;
const DEFAULT_MAX_QUEUE = 1024;
/** How far `verifyMany` reads ahead: enough to keep every worker busy, and no more. */
const READ_AHEAD_PER_WORKER = 2 * TASKS_PER_WORKER;

interface Item {
  signature: Bytes;
  message: BytesOrText;
}

/** @internal Of a verifier's options, and of those that are lists. */
export interface Names {
  readonly optionNames: readonly string[];
  readonly listNames: readonly string[];
}

/** @internal */
export interface Scheme<Options> extends Names {
  readonly wasm: InlinedWasm;
  /** A script that calls `serve` with `createVerifier`. */
  readonly workerSource: string;
  createVerifier(options: Options): Promise<SchemeVerifier>;
}

/** Reads by name, as a verifier does, so that an inherited option is not lost on the way. */
function copyOptions(options: object, names: readonly string[]): object {
  const copies: Record<string, unknown> = {};
  for (const name of names) {
    const value = (options as Record<string, unknown>)[name];
    // The verifier will refuse what is too large or of the wrong type.
    const isCopied = isBytes(value) && value.byteLength <= limitOf(name);
    if (value !== undefined) copies[name] = isCopied ? viewOf(value, name).slice() : value;
  }
  return copies;
}

function checkCount(value: number, name: string, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new TypeError(`${name} must be a whole number from ${least} to ${most}`);
}

/** Threads are not garbage, so those of a pool that was dropped unclosed have to be stopped. */
let abandoned: FinalizationRegistry<Queue> | undefined;

export class Pool<Lists extends object> {
  readonly #verifier: SchemeVerifier;
  readonly #names: Names;
  readonly #crew: Crew;
  readonly #queue: Queue;

  /** @internal */
  constructor(verifier: SchemeVerifier, names: Names, crew: Crew, maxQueue: number) {
    this.#verifier = verifier;
    this.#names = names;
    this.#crew = crew;
    this.#queue = new Queue(crew, maxQueue);
    if (crew.size === 0) return;
    abandoned ??= new FinalizationRegistry((queue) => queue.close());
    abandoned.register(this, this.#queue);
  }

  /** How many threads verify, or 0 if the calling thread does. */
  get workers(): number {
    return this.#crew.size;
  }

  /** In hex. */
  get groupId(): string {
    return this.#verifier.groupId;
  }

  /** The version of each list in force. */
  get listVersions(): ListVersions {
    return this.#verifier.listVersions;
  }

  get maxQueue(): number {
    return this.#queue.capacity;
  }

  /** Any bytes give a verdict. Rejects with the reason "queue-full" rather than wait for room. */
  async verify(
    signature: Bytes,
    message: BytesOrText,
    options: CancelOptions = {},
  ): Promise<Verdict> {
    checkOptions(options, "verify", ["signal"]);
    return this.#submit({ signature, message }, options.signal);
  }

  /** The verdicts, in the order of the items. It reads the items only as fast as it verifies. */
  async verifyMany(
    items: Iterable<Item> | AsyncIterable<Item>,
    options: VerifyManyOptions = {},
  ): Promise<Verdict[]> {
    checkOptions(options, "verifyMany", ["signal", "onProgress"]);
    const { signal, onProgress } = options;
    if (!(Symbol.iterator in Object(items) || Symbol.asyncIterator in Object(items))) {
      throw new TypeError("verifyMany takes an array or other iterable of { signature, message }");
    }
    if (onProgress !== undefined && typeof onProgress !== "function") {
      throw new TypeError("onProgress must be a function");
    }
    checkSignal(signal);
    this.#queue.checkOpen();

    // The first failure, of whatever kind, drops the rest. It cannot wait for a source that hangs.
    const batch = new AbortController();
    const stopWatching = onAbort(signal, () => batch.abort(signal?.reason));
    return new Promise<Verdict[]>((resolve, reject) => {
      onAbort(batch.signal, () => reject(batch.signal.reason));
      this.#verifyAll(items, batch, onProgress).then(resolve, (error) => batch.abort(error));
    }).finally(stopWatching);
  }

  /** Replaces lists on every worker, or rejects as a verifier's `update` does and changes nothing. */
  async update(lists: Lists): Promise<void> {
    checkOptions(lists, "update", this.#names.listNames);
    this.#queue.checkOpen();
    await this.#crew.update(copyOptions(lists, this.#names.listNames));
    this.#queue.dispatch();
  }

  /** Refuses new work, answers what was accepted, and stops the workers. */
  close(): Promise<void> {
    return this.#queue.close();
  }

  #submit(item: Item, signal: Signal | undefined, isBatched = false): Promise<Verdict> {
    const signature = viewOf(item?.signature, "signature");
    const message = viewOfText(item.message, "message");
    checkSignal(signal);
    this.#queue.checkOpen();
    if (signature.length > LIMITS.signature || message.length > LIMITS.message) {
      return Promise.resolve(this.#verifier.verify(signature, message));
    }
    if (this.#queue.isFull) throw new AnonattestError("queue-full");
    return this.#queue.add(
      { signature: signature.slice(), message: message.slice() },
      signal,
      isBatched,
    );
  }

  /** Ignoring an item's basename or list would switch its check off. */
  #refuseOptionsIn(item: Item): void {
    const name = this.#names.optionNames.find((option) => Object(item)[option] !== undefined);
    if (name) throw new TypeError(`an item cannot have its own ${name}: give it to the pool`);
  }

  async #verifyAll(
    items: Iterable<Item> | AsyncIterable<Item>,
    batch: AbortController,
    onProgress: VerifyManyOptions["onProgress"],
  ): Promise<Verdict[]> {
    const total = Array.isArray(items) ? items.length : undefined;
    const readAhead = READ_AHEAD_PER_WORKER * Math.max(this.workers, 1);
    const verdicts: Verdict[] = [];
    let submitted = 0;
    let done = 0;
    let wake = () => {};
    onAbort(batch.signal, () => wake());
    const untilBehindByAtMost = async (count: number) => {
      while (submitted - done > count && !batch.signal.aborted) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      checkSignal(batch.signal);
    };

    for await (const item of items) {
      this.#refuseOptionsIn(item);
      while (this.#queue.isFullForBatches) await this.#queue.nextAnswer();
      const index = submitted++;
      this.#submit(item, batch.signal, true)
        .then((verdict) => {
          verdicts[index] = verdict;
          done++;
          if (!batch.signal.aborted) onProgress?.({ done, total });
          wake();
        })
        .catch((error) => batch.abort(error));
      await untilBehindByAtMost(readAhead - 1);
    }
    await untilBehindByAtMost(0);
    return verdicts;
  }
}

/** @internal Resolves once every worker is ready, or known to be forbidden. */
export async function createPool<Options extends object, Lists extends object>(
  scheme: Scheme<Options>,
  given: Options & PoolOptions,
): Promise<Pool<Lists>> {
  checkOptions(given, "createVerifierPool", [...scheme.optionNames, "workers", "maxQueue"]);
  const { workers = Math.min(countCores(), MAX_WORKERS), maxQueue = DEFAULT_MAX_QUEUE } = given;
  checkCount(workers, "workers", 0, MAX_WORKERS);
  checkCount(maxQueue, "maxQueue", 1, Number.MAX_SAFE_INTEGER);

  const options = copyOptions(given, scheme.optionNames);
  const verifier = await scheme.createVerifier(options as Options);
  const module = compiledModule(scheme.wasm) as object;
  const crew = new Crew({ source: scheme.workerSource, module, options, verifier }, workers);
  await Promise.all(crew.fillVacancies(1));
  return new Pool(verifier, scheme, crew, maxQueue);
}
