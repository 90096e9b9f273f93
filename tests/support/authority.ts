import { createClient } from "@anonattest/client";
import { afterAll } from "vitest";
import { scratchFolder, USER_ENV } from "./processes.ts";
import { ADMIN_TOKEN, flagsOf, spawnServer } from "./server.mjs";

export { ADMIN_TOKEN, flagsOf };

const running = [];
afterAll(() => Promise.all(running.map(({ stop }) => stop("SIGKILL"))));

/** A server until `stop` or the end of the file's tests. In its `env`, commands find it without flags. */
export async function startServer({ location = { data: scratchFolder() }, env, ...options } = {}) {
  const server = await spawnServer({ ...options, location, env: { ...USER_ENV, ...env } });
  running.push(server);
  const { url } = server;
  return {
    ...server,
    location,
    client: createClient({ url, token: ADMIN_TOKEN }),
    env: { ...USER_ENV, ANONATTEST_SERVER: url, ANONATTEST_ADMIN_TOKEN: ADMIN_TOKEN },
  };
}
