import { type Authority, openAuthority } from "@anonattest/authority";
import { serve } from "../../workers/serve.js";
import { type PlainRequest, type PlainResponse, RELAY_ORIGIN, toPlain } from "../relay.js";
import { openDatabase } from "./sqlite.js";
import { masterKey, VISITOR } from "./storage.js";

const TIDY_MILLISECONDS = 60_000;

let opening: Promise<Authority> | undefined;

async function open(): Promise<Authority> {
  const authority = await openAuthority({
    database: await openDatabase(),
    masterKey,
    create: true,
    version: ANONATTEST_VERSION,
    settings: { workers: 0 },
    observer: {
      onVerdict() {},
      // The browser's console stands in for a server's log.
      onRequest: ({ error }) => error?.code === "internal" && console.error(error.cause),
    },
  });
  // A store that cannot be tidied also fails the next request, which tells why.
  const tidy = () => authority.tidy().catch(() => {});
  await tidy();
  setInterval(tidy, TIDY_MILLISECONDS);
  return authority;
}

const worker = {
  async answer({ path, ...init }: PlainRequest): Promise<PlainResponse> {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error;
    });
    const { app } = await opening;
    return toPlain(await app.request(RELAY_ORIGIN + path, init, { trusted: VISITOR }));
  },
};

export type AuthorityWorker = typeof worker;
serve(worker);
