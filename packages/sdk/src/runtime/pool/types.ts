import type { Curve } from "../../curves.js";
import type { Bytes, BytesOrText } from "../../inputs.js";
import type { Reason } from "../../results.js";
import type { ListVersions, Verdict } from "../../verdict.js";

export interface PoolOptions {
  /** How many threads to start. The default is one for each core; 0 uses the calling thread. */
  workers?: number | undefined;
  /** The most verifications that may be accepted and not yet answered. The default is 1024. */
  maxQueue?: number | undefined;
}

/** An `AbortSignal`, spelt out so that these types need neither the DOM's nor Node's. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface CancelOptions {
  /** Makes the call reject at once with the signal's reason, and drops its waiting work. */
  signal?: Signal | undefined;
}

export interface Progress {
  done: number;
  /** Known only when the items are an array. */
  total: number | undefined;
}

export interface VerifyManyOptions extends CancelOptions {
  /** Called after each verdict. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** @internal What the pool needs of a scheme's verifier. */
export interface SchemeVerifier {
  readonly groupId: string;
  readonly curve: Curve;
  readonly listVersions: ListVersions;
  verify(signature: Bytes, message: BytesOrText): Verdict;
  /** Where there is one, it is given every task, alone or with others. */
  verifyBatch?(tasks: readonly Task[]): Verdict[];
  /** Where signatures take a nonce: its bytes. Throws as `verify` would. */
  toNonce?(value: unknown): Uint8Array;
  update(lists: object): void;
}

/** @internal The pool's own copy of what is to be verified. */
export interface Task {
  readonly signature: Uint8Array;
  readonly message: Uint8Array;
  readonly nonce?: Uint8Array;
}

/** @internal Requests and replies travel in arrays. Each request gets one reply, in order. */
export type Request =
  | { readonly load: { readonly module: object; readonly options: object } }
  | { readonly update: object }
  | Task;

/** @internal A request that loads or updates is answered with `null`. */
export type Reply = Verdict | { readonly refused: Reason } | null;

/** @internal A place where verifications run: a worker, or the calling thread. */
export interface Lane {
  /** How many more tasks it should be given now. */
  readonly room: number;
  /** `isAlone` keeps the task out of any batch, so that a death during it is its own. */
  verify(task: Task, isAlone: boolean): Promise<Verdict>;
}
