import { connect } from "./calls.js";
import { closed, SimulatorError } from "./errors.js";
import { type Complete, withImage } from "./images.js";
import { checkOptions } from "./options.js";
import type { Simulator, SimulatorOptions } from "./types.js";
import source from "./worker.js?worker";

/** `createSimulator` in a web worker, which leaves the page free. `saveFlash` runs in the page. */
export async function createSimulatorInWorker(options: SimulatorOptions = {}): Promise<Simulator> {
  if (typeof Worker === "undefined") {
    throw new SimulatorError("bad-input", "this runtime has no web workers: use createSimulator");
  }
  return withImage(options, startInWorker);
}

async function startInWorker(complete: Complete): Promise<Simulator> {
  checkOptions(complete);
  const { saveFlash, ...cloneable } = complete;

  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  const connection = connect(worker, {
    saveFlash: async (flash) => void (await saveFlash?.(flash)),
  });
  let isStopped = false;
  const stop = (reason: Error) => {
    isStopped = true;
    connection.end(reason);
    worker.terminate();
    URL.revokeObjectURL(url);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const cause = event.message ?? "it did not start; does the page's policy allow blob: workers?";
    stop(new SimulatorError("closed", `the simulator's worker failed: ${cause}`));
  };

  const names = await connection
    .call("start", cloneable, saveFlash !== undefined)
    .catch((error) => {
      stop(error);
      throw error;
    });
  const forward = (name: string) => [name, (...args: unknown[]) => connection.call(name, ...args)];
  return {
    ...Object.fromEntries((names as string[]).map(forward)),
    async close() {
      if (!isStopped) await connection.call("close").finally(() => stop(closed()));
    },
  };
}
