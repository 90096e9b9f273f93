/** The page's end of a worker. */

import "./errors.js";
import { type Remote, wrap } from "comlink";
import { Problem } from "../lib/problem.js";

interface Running<Api> {
  readonly worker: Worker;
  readonly remote: Remote<Api>;
  /** Rejects each call that is under way. */
  readonly pending: Set<(reason: unknown) => void>;
}

/** A worker that starts with the first call, and again after it has been stopped or has failed. */
export class Service<Api> {
  readonly #url: string;
  #running: Running<Api> | undefined;

  /** `url` comes from `import url from "./x.worker.js?worker&url"`. */
  constructor(url: string) {
    this.#url = url;
  }

  /** An abort only stops the wait. */
  call<Result>(use: (api: Remote<Api>) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#running ??= this.#start();
      const { remote, pending } = this.#running;
      const abort = () => reject(signal?.reason);
      pending.add(reject);
      signal?.addEventListener("abort", abort);
      use(remote)
        .then(resolve, reject)
        .finally(() => {
          pending.delete(reject);
          signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** For work that cannot be interrupted, such as a call into WebAssembly: an abort ends the worker. */
  callOrStop<Result>(use: (api: Remote<Api>) => Promise<Result>, signal: AbortSignal) {
    const stop = () => this.stop();
    signal.addEventListener("abort", stop);
    return this.call(use, signal).finally(() => signal.removeEventListener("abort", stop));
  }

  /** Ends the worker at once, with all that it holds in memory. */
  stop(reason: unknown = new DOMException("the work was cancelled", "AbortError")): void {
    if (!this.#running) return;
    const { worker, pending } = this.#running;
    this.#running = undefined;
    worker.terminate();
    for (const reject of pending) reject(reason);
  }

  #start(): Running<Api> {
    const worker = new Worker(this.#url, { type: "module" });
    worker.addEventListener("error", ({ message = "its script did not load" }) => {
      const hint = "check the connection, and reload the page";
      this.stop(new Problem(`a background worker failed: ${message}`, hint));
    });
    return { worker, remote: wrap<Api>(worker), pending: new Set() };
  }
}
