/** The static demo: the authority in a worker of this tab, over the browser's private files. */

import { Problem } from "../../lib/problem.js";
import { Service } from "../../workers/service.js";
import type { Backend } from "../backend.js";
import { clientThrough, type Relay } from "../relay.js";
import type { AuthorityWorker } from "./authority.worker.js";
import workerUrl from "./authority.worker.js?worker&url";
import { eraseStore, hasStore, STORE_NAME, VISITOR } from "./storage.js";

const authority = new Service<AuthorityWorker>(workerUrl);
let isErased = false;

/** Resolves once no other tab has the store, and keeps it for as long as this page lives. */
function claimStore(onWait: () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    function hold(): Promise<never> {
      resolve();
      return new Promise(() => {});
    }
    // After a reload, the page before may take a moment to let go.
    const signal = AbortSignal.timeout(1000);
    navigator.locks
      .request(STORE_NAME, { signal }, hold)
      .catch((error) => {
        if (!signal.aborted) throw error;
        onWait();
        return navigator.locks.request(STORE_NAME, hold);
      })
      .catch(reject);
  });
}

/** `onWait` is called if another tab has the store. */
export async function openTabBackend(onWait: () => void): Promise<Backend> {
  if (!isSecureContext) {
    const hint = "serve this folder over HTTPS, or from localhost";
    throw new Problem("browsers keep a database only for a secure address", hint);
  }
  let isBlank = await claimStore(onWait)
    .then(async () => !(await hasStore()))
    .catch(() => {
      const hint = "allow site data for this page, or leave private browsing";
      throw new Problem("this browser does not let the demo store anything", hint);
    });
  const relay: Relay = async (request, signal) => {
    // A fleet that is still attesting would make a new store.
    if (isErased) throw new Problem("the demo’s data is being erased", "reload the page");
    isBlank = false;
    return authority.call((worker) => worker.answer(request), signal);
  };
  return { relay, client: clientThrough(relay), caller: VISITOR, isBlank: () => isBlank };
}

/** The page must be reloaded afterwards. */
export async function eraseDemoStore(): Promise<void> {
  isErased = true;
  authority.stop();
  await eraseStore();
}
