/** The worker pool, for any scheme whose verifier has `verify` and `update`. */

import type { Curve } from "../../curves.js";
import { AnonattestError } from "../../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  isBytes,
  refuseOptionsIn,
  toCount,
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
import { DEFAULT_BATCH_SIZE } from "./worker-lane.js";

const MAX_WORKERS = 256;
const DEFAULT_MAX_QUEUE = 1024;
/** How far `verifyMany` reads ahead: enough to keep every worker busy, and no more. */
const READ_AHEAD_FACTOR = 2;

interface Item {
  signature: Bytes;
  message: BytesOrText;
}

interface WithNonce {
  nonce?: unknown;
}

/** @internal Of a verifier's options, and of those that are lists. */
export interface Names {
  readonly optionNames: readonly string[];
  readonly listNames: readonly string[];
  /** Refuses any other name, in the scheme's own words. */
  readonly checkOptions: typeof checkOptions;
}

/** @internal */
export interface Scheme<Options> extends Names {
  readonly wasmFiles: Record<Curve, InlinedWasm>;
  /** A script that calls `serve` with `createVerifier`. */
  readonly workerSource: string;
  /** For a verifier with `verifyBatch`: how many signatures are worth verifying together. */
  readonly batchSize?: number;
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

/** Threads are not garbage, so those of a pool that was dropped unclosed have to be stopped. */
let abandoned: FinalizationRegistry<Queue> | undefined;

/** `Extra` is what the scheme takes beside a signature and its message. */
export class Pool<Lists extends object, Extra extends object = object> {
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

  get curve(): Curve {
    return this.#verifier.curve;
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
    options: CancelOptions & Partial<Extra> = {},
  ): Promise<Verdict> {
    checkOptions(options, "verify", this.#verifier.toNonce ? ["nonce", "signal"] : ["signal"]);
    const { nonce, signal } = options as CancelOptions & WithNonce;
    return this.#submit({ signature, message, nonce }, signal);
  }

  /** The verdicts, in the order of the items. It reads the items only as fast as it verifies. */
  async verifyMany(
    items: Iterable<Item & Extra> | AsyncIterable<Item & Extra>,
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
    this.#names.checkOptions(lists, "update", this.#names.listNames);
    this.#queue.checkOpen();
    await this.#crew.update(copyOptions(lists, this.#names.listNames));
    this.#queue.dispatch();
  }

  /** Refuses new work, answers what was accepted, and stops the workers. */
  close(): Promise<void> {
    return this.#queue.close();
  }

  #submit(item: Item & WithNonce, signal: Signal | undefined, isBatched = false): Promise<Verdict> {
    const signature = viewOf(item?.signature, "signature");
    const message = viewOfText(item.message, "message");
    const nonce = this.#verifier.toNonce?.(item.nonce).slice();
    checkSignal(signal);
    this.#queue.checkOpen();
    if (signature.length > LIMITS.signature || message.length > LIMITS.message) {
      return Promise.resolve(this.#verifier.verify(signature, message));
    }
    if (this.#queue.isFull) throw new AnonattestError("queue-full");
    return this.#queue.add(
      { signature: signature.slice(), message: message.slice(), ...(nonce && { nonce }) },
      signal,
      isBatched,
    );
  }

  async #verifyAll(
    items: Iterable<Item> | AsyncIterable<Item>,
    batch: AbortController,
    onProgress: VerifyManyOptions["onProgress"],
  ): Promise<Verdict[]> {
    const total = Array.isArray(items) ? items.length : undefined;
    const readAhead = READ_AHEAD_FACTOR * this.#crew.tasksPerLane * Math.max(this.workers, 1);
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
      refuseOptionsIn(item, this.#names.optionNames, "pool");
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
export async function createPool<
  Options extends object,
  Lists extends object,
  Extra extends object,
>(scheme: Scheme<Options>, given: Options & PoolOptions): Promise<Pool<Lists, Extra>> {
  scheme.checkOptions(given, "createVerifierPool", [...scheme.optionNames, "workers", "maxQueue"]);
  const { workers = Math.min(countCores(), MAX_WORKERS), maxQueue = DEFAULT_MAX_QUEUE } = given;
  toCount(workers, "workers", 0, MAX_WORKERS);
  toCount(maxQueue, "maxQueue", 1, Number.MAX_SAFE_INTEGER);

  const options = copyOptions(given, scheme.optionNames);
  const verifier = await scheme.createVerifier(options as Options);
  const module = compiledModule(scheme.wasmFiles[verifier.curve]) as object;
  const { workerSource: source, batchSize = DEFAULT_BATCH_SIZE } = scheme;
  const crew = new Crew({ source, module, options, verifier, batchSize }, workers);
  await Promise.all(crew.fillVacancies(1));
  return new Pool(verifier, scheme, crew, maxQueue);
}
