import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { createClient } from "@anonattest/client";
import { afterAll } from "vitest";
import { CLI, scratchFolder, USER_ENV } from "./processes.ts";

export const ADMIN_TOKEN = "0123456789abcdef-admin-of-the-tests";

const running = [];
afterAll(() => Promise.all(running.map(({ stop }) => stop("SIGKILL"))));

/** The flags that name a store. */
export const flagsOf = ({ data, database }) => [
  ...["--data", data],
  ...(database ? ["--database", database] : []),
];

/**
 * `anonattest serve` on a free loopback port, until `stop` or the end of the file's tests. In `env`,
 * commands find it without flags. `prefix` is a program to run it under.
 */
export async function startServer({ location, args = [], env, prefix = [] } = {}) {
  location ??= { data: scratchFolder() };
  const command = [process.execPath, CLI, "serve", "--port", "0", ...flagsOf(location), ...args];
  const [program, ...rest] = [...prefix, ...command];
  const child = spawn(program, rest, {
    env: { ...USER_ENV, ANONATTEST_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const exited = once(child, "close").then(([exit, signal]) => exit ?? signal);
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  running.push({ stop });
  const { value = "" } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url = value.match(/^listening on (\S+)$/)?.[1];
  if (!url) throw new Error(`serve exited with ${await exited}\n${log}`);
  return {
    url,
    location,
    pid: child.pid,
    client: createClient({ url, token: ADMIN_TOKEN }),
    env: { ...USER_ENV, ANONATTEST_SERVER: url, ANONATTEST_ADMIN_TOKEN: ADMIN_TOKEN },
    log: () => log,
    stop,
  };
}
