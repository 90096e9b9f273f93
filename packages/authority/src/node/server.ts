/** The authority on a socket. */

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { setTimeout as wait } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { type Logger, pino } from "pino";
import { headersFor, problemResponse } from "../http/responses.js";
import type { Authority, Settings } from "../index.js";
import { loadConsole } from "./console.js";
import { openAt, type StoreLocation } from "./index.js";
import { createObserver } from "./observer.js";
import { createRateCheck, type RateOptions } from "./rate-limit.js";

const TIDY_MILLISECONDS = 5000;
/** How long a shutdown waits for the requests that are under way. */
const GRACE_MILLISECONDS = 10_000;
/** A reader of a backup who stalls would keep the database from freeing old rows. */
const SILENCE_MILLISECONDS = 600_000;
const MOST_CONNECTIONS = 10_000;
const HTTP_LIMITS = {
  headersTimeout: 10_000,
  requestTimeout: 120_000,
  // Longer than a proxy's usual minute, so that the proxy is the one to close.
  keepAliveTimeout: 65_000,
  connectionsCheckingInterval: 5000,
};

export interface ServerOptions extends RateOptions {
  location: StoreLocation;
  settings: Partial<Settings>;
  host: string;
  port: number;
  /** In PEM. */
  tls?: { cert: Buffer; key: Buffer } | undefined;
  logLevel: string;
  /** The built console. Without it, only the API is served. */
  consoleFolder?: string | undefined;
}

export interface RunningServer {
  readonly url: string;
  readonly log: Logger;
  readonly hasConsole: boolean;
  /** Reaches the API with no socket and no token, as an admin of that name. */
  fetchAs(name: string): (url: string, init: RequestInit) => Promise<Response>;
  /** Stops listening, answers what it has accepted, and closes the store. */
  close(): Promise<void>;
}

async function keepTidy(authority: Authority, log: Logger, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await authority.tidy(signal).catch((error) => log.warn(`cannot tidy: ${error.message}`));
    await wait(TIDY_MILLISECONDS, undefined, { signal }).catch(() => {});
  }
}

/** The API goes on without a console that does not load, and without a file that has gone. */
async function consoleIn(folder: string | undefined, log: Logger) {
  if (folder === undefined) return undefined;
  const warn = (what: string) => (error: Error) => void log.warn(`${what}: ${error.message}`);
  const serve = await loadConsole(folder).catch(warn("the console is not served"));
  const onFailure = warn("a file of the console cannot be read, so restart the server");
  return serve && ((request: Request) => serve(request)?.catch(onFailure));
}

function urlOf(server: Server, isSecure: boolean): string {
  const { address, family, port } = server.address() as AddressInfo;
  return `http${isSecure ? "s" : ""}://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}

async function stop(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const poll = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MILLISECONDS);
  await closed;
  clearInterval(poll);
  clearTimeout(deadline);
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { location, settings, host, port, tls } = options;
  const server: Server = tls
    ? createTlsServer({ ...HTTP_LIMITS, ...tls })
    : createServer(HTTP_LIMITS);
  const log = pino(
    {
      level: options.logLevel,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stderr,
  );
  const observer = createObserver(log);
  const serveConsole = await consoleIn(options.consoleFolder, log);
  const authority = await openAt(location, { create: true, settings, observer });
  const checkRate = createRateCheck(options);
  const stopping = new AbortController();

  const listener = getRequestListener(async (request, { incoming, outgoing }) => {
    const error = await checkRate(incoming as IncomingMessage, outgoing as ServerResponse);
    if (error) observer.onRequest({ operation: undefined, status: 429, seconds: 0, error });
    const response = error
      ? problemResponse(error, headersFor({ access: "public" }))
      : ((await serveConsole?.(request)) ?? (await authority.app.fetch(request, {})));
    if (stopping.signal.aborted) outgoing.setHeader("connection", "close");
    return response;
  });
  server.on("request", listener);
  server.maxConnections = MOST_CONNECTIONS;
  server.timeout = SILENCE_MILLISECONDS;
  await once(server.listen(port, host), "listening").catch(async (error) => {
    await authority.close();
    throw error;
  });
  server.on("error", (error) => log.error(`cannot accept a connection: ${error.message}`));

  const tidying = keepTidy(authority, log, stopping.signal);
  return {
    url: urlOf(server, tls !== undefined),
    log,
    hasConsole: serveConsole !== undefined,
    fetchAs: (name) => async (url, init) =>
      authority.app.request(url, init, { trusted: { name, role: "admin" } }),
    async close() {
      stopping.abort();
      await Promise.all([stop(server), tidying]);
      await authority.close();
    },
  };
}
