// `anonattest serve` in a process of its own, for the tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../../scripts/run.mjs";

export const ADMIN_TOKEN = "0123456789abcdef-admin-of-the-tests";

/** The flags that name a store. */
export const flagsOf = ({ data, database }) => [
  ...["--data", data],
  ...(database ? ["--database", database] : []),
];

/** On a free loopback port. `prefix` is a program to run it under. `stop` gives its exit code. */
export async function spawnServer({ location, args = [], env, prefix = [] }) {
  const serve = [join(ROOT, "dist/cli/main.js"), "serve", "--port", "0", ...flagsOf(location)];
  const [program, ...rest] = [...prefix, process.execPath, ...serve, ...args];
  const child = spawn(program, rest, {
    env: { ANONATTEST_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const exited = once(child, "close").then(([exit, signal]) => exit ?? signal);
  const { value = "" } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url = value.match(/^listening on (\S+)$/)?.[1];
  if (!url) throw new Error(`serve exited with ${await exited}\n${log}`);
  return {
    url,
    pid: child.pid,
    log: () => log,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
