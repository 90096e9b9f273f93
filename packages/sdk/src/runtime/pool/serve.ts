/** The main loop of a worker. */

import { AnonattestError } from "../../errors.js";
import { provideWasm } from "../modules.js";
import { verifyTasks } from "./tasks.js";
import { connectToParent } from "./threads.js";
import type { Reply, Request, SchemeVerifier, Task } from "./types.js";

/** Quick verdicts share a message. A slow one does not wait for the rest of its batch. */
const LONGEST_HOLD_MILLISECONDS = 8;

const isTask = (request: Request): request is Task => "signature" in request;

function verify(verifier: SchemeVerifier, tasks: readonly Task[]): Reply[] {
  try {
    return verifyTasks(verifier, tasks);
  } catch (error) {
    if (error instanceof AnonattestError) return tasks.map(() => ({ refused: error.reason }));
    throw error;
  }
}

/** Browsers report an uncaught exception to the parent, but not an unhandled rejection. */
function die(error: unknown): void {
  setTimeout(() => {
    throw error;
  });
}

/** Any failure but a refused verification ends the worker: it must not go on with stale lists. */
export function serve<Options>(create: (options: Options) => Promise<SchemeVerifier>): void {
  let verifier: SchemeVerifier;
  let previous = Promise.resolve();

  async function answer(request: Request): Promise<Reply> {
    if (isTask(request)) return verify(verifier, [request])[0] as Reply;
    if ("update" in request) {
      verifier.update(request.update);
    } else {
      provideWasm(request.load.module);
      verifier = await create(request.load.options as Options);
    }
    return null;
  }

  async function answerAll(requests: Request[]): Promise<void> {
    if (requests.every(isTask) && verifier.verifyBatch) return post(verify(verifier, requests));
    const replies: Reply[] = [];
    let lastPost = Date.now();
    for (const request of requests) {
      replies.push(await answer(request));
      if (Date.now() - lastPost < LONGEST_HOLD_MILLISECONDS) continue;
      post(replies.splice(0));
      lastPost = Date.now();
    }
    if (replies.length > 0) post(replies);
  }

  const post = connectToParent((requests) => {
    // Once this chain is rejected, no later request is answered.
    previous = previous.then(() => answerAll(requests as Request[]));
    previous.catch(die);
  });
}
