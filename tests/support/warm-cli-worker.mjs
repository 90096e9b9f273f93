// The thread of warm-cli.ts. It evaluates the built command's entry anew for each command line, while
// the chunks and the WebAssembly behind it stay loaded.

import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";

const { cli, port, finished } = workerData;
let runs = 0;

/** Gives a reader of what is written to a standard stream from now on. */
function capture(stream) {
  const chunks = [];
  stream.removeAllListeners("error");
  stream.write = (chunk, done) => {
    chunks.push(Buffer.from(chunk));
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  return () => Buffer.concat(chunks).toString();
}

function finish(outcome) {
  port.postMessage(outcome);
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
}

// The test's thread is blocked, so it would see no event.
process.on("uncaughtException", (error) => finish({ error }));

port.on("message", async ({ args, env }) => {
  const [stdout, stderr] = [capture(process.stdout), capture(process.stderr)];
  process.argv = [process.execPath, cli, ...args];
  process.env = env;
  process.exitCode = 0;
  await import(`${pathToFileURL(cli)}?run=${++runs}`);
  finish({ exit: process.exitCode, stdout: stdout(), stderr: stderr() });
});
