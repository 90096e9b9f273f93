import { createClient } from "@anonattest/client";
import { afterAll } from "vitest";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { openAt } from "../src/node/index.ts";

export const ADMIN_TOKEN = "the admin token of these tests";
const ORIGIN = "http://authority.test";

const opened = [];
afterAll(() => Promise.all(opened.map((authority) => authority.close())));

/**
 * An authority in this process, until the end of the file's tests. `fetch` reaches it with no
 * socket, and `client` is its admin. Two that share a `location` are replicas.
 */
export async function openTestAuthority({ location, settings, observer } = {}) {
  location ??= { data: scratchFolder() };
  const authority = await openAt(location, {
    create: true,
    settings: { adminToken: ADMIN_TOKEN, workers: 0, ...settings },
    observer,
  });
  opened.push(authority);
  const fetch = async (url, init) => authority.app.request(url, init);
  const clientWith = (token) => createClient({ url: ORIGIN, token, fetch });
  return {
    ...authority,
    location,
    url: ORIGIN,
    fetch,
    clientWith,
    client: clientWith(ADMIN_TOKEN),
  };
}
