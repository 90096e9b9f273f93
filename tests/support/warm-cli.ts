// The built command in a thread that lasts for the whole test file. Starting Node and compiling the
// command cost far more than most commands do.

import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { afterAll } from "vitest";
import { anonattest, CLI, USER_ENV } from "./processes.ts";

const PATIENCE_MILLISECONDS = 600_000;

const { port1: port, port2: farPort } = new MessageChannel();
const finished = new Int32Array(new SharedArrayBuffer(4));
const worker = new Worker(new URL("./warm-cli-worker.mjs", import.meta.url), {
  workerData: { cli: CLI, port: farPort, finished },
  transferList: [farPort],
  execArgv: [],
});
afterAll(() => worker.terminate());

/** Its driver works only on a process's main thread. */
const hasSerialPort = (args) => args[0] !== "serve" && args.includes("--port");

/**
 * As `anonattest`. A thread has no descriptors of its own, so any option but `cwd` and `env`, such
 * as `input`, gets a process. It has no signals either, and its locks are the test's.
 */
export function warmAnonattest(args, { cwd = ".", env = USER_ENV, ...others } = {}) {
  if (hasSerialPort(args) || Object.values(others).some((value) => value !== undefined)) {
    return anonattest(args, { cwd, env, ...others });
  }
  const home = process.cwd();
  process.chdir(cwd);
  Atomics.store(finished, 0, 0);
  port.postMessage({ args: args.map(String), env });
  // The notice of the command before may come late.
  while (Atomics.wait(finished, 0, 0, PATIENCE_MILLISECONDS) === "ok");
  process.chdir(home);
  const outcome = receiveMessageOnPort(port)?.message;
  if (outcome && !outcome.error) return outcome;
  throw new Error(`anonattest ${args.join(" ")} did not end`, { cause: outcome?.error });
}
