import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import type { RunningServer, ServerOptions } from "@anonattest/authority/server";
import {
  DEFAULT_SETTINGS as DEFAULTS,
  LONGEST_TOKEN_SECONDS,
  type Settings,
} from "@anonattest/authority/settings";
import { Option } from "commander";
import type { CommandDefinition } from "../../arguments/command.js";
import {
  choiceOption,
  countOption,
  durationOption,
  fileOption,
  singleOption,
} from "../../arguments/options.js";
import { locationOf, type StoreFlags, storeOptions } from "../../authority/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { untilInterrupted } from "../../terminal/interruption.js";
import { printLines } from "../../terminal/printing.js";

const DAY = 24 * 3600;
/** One thread serves HTTP. It needs a core of its own, and cannot feed many more than this. */
const MOST_DEFAULT_WORKERS = 8;
const MOST_COUNT = 100_000_000;
const MAX_PEM_BYTES = 1024 * 1024;
const SHORTEST_SOUND_TOKEN = 20;
/** Every file of the bundle is in dist/cli. */
const CONSOLE_FOLDER = fileURLToPath(new URL("../console", import.meta.url));
const LOOPBACK = /^\w+:\/\/(127\.|\[::1\])/;
/** A sample has its own store, and is for this machine's browser alone. */
const NOT_FOR_SAMPLES = [
  "database",
  "masterKeyFile",
  "host",
  "tlsCert",
  "tlsKey",
  "proxies",
  "console",
];

interface ServeFlags extends StoreFlags, Pick<ServerOptions, "rateLimit" | "proxies"> {
  host?: string;
  port?: number;
  tlsCert?: FileArgument;
  tlsKey?: FileArgument;
  issuer?: string;
  challengeLifetime?: number;
  jwtLifetime?: number;
  retention?: number;
  maxChallenges?: number;
  maxQueue?: number;
  maxRequests?: number;
  workers?: number;
  logLevel?: string;
  console: boolean;
  sample?: boolean;
  json?: boolean;
}

function word(value: string, flag: string): string {
  if (/^[^\s\p{C}]+$/u.test(value)) return value;
  throw new Failure("usage", `${flag} is empty or has a space`, "give one word, or leave it out");
}

const boundOption = (flag: string, description: string) =>
  countOption(`${flag} <count>`, description, "a bound", MOST_COUNT, 1);

function settingsOf(flags: ServeFlags): Partial<Settings> {
  const { issuer, maxChallenges, maxQueue, maxRequests } = flags;
  const settings = {
    issuer,
    adminToken: process.env.ANONATTEST_ADMIN_TOKEN?.trim() || undefined,
    challengeSeconds: flags.challengeLifetime,
    tokenSeconds: flags.jwtLifetime,
    retentionSeconds: flags.retention,
    maxChallenges,
    maxQueue,
    maxRequests,
    workers:
      flags.workers ?? Math.min(Math.max(availableParallelism() - 1, 1), MOST_DEFAULT_WORKERS),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function tlsOf({ tlsCert, tlsKey }: ServeFlags, inputs: Inputs): ServerOptions["tls"] {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) {
    throw new Failure("usage", "--tls-cert and --tls-key go together", "give both, or neither");
  }
  const read = (file: FileArgument) => Buffer.from(inputs.readLine("pem", file, MAX_PEM_BYTES));
  return { cert: read(tlsCert), key: read(tlsKey) };
}

function restateStart(error: unknown): unknown {
  const { code, syscall, message } = Object(error);
  if (syscall === "listen" || syscall === "getaddrinfo") {
    const hint = "choose another --port or --host, or stop the program that has it";
    return new Failure("unavailable", `cannot listen: ${message}`, hint);
  }
  if (!/^ERR_(OSSL|SSL)/.test(code)) return error;
  const hint = "give a certificate and its unencrypted key, both in PEM";
  return new Failure("malformed", `--tls-cert and --tls-key do not load: ${message}`, hint);
}

function warnOfSetUp(
  { url, log }: RunningServer,
  { settings, tls }: Omit<ServerOptions, "location">,
): void {
  const { adminToken } = settings;
  if (adminToken === undefined) {
    log.info("ANONATTEST_ADMIN_TOKEN is not set: admin routes need anonattest access create");
  } else if (adminToken.length < SHORTEST_SOUND_TOKEN) {
    log.warn("ANONATTEST_ADMIN_TOKEN is short enough to guess: openssl rand -hex 32 makes one");
  }
  if (!tls && !LOOPBACK.test(url)) {
    log.warn("tokens cross the network in clear: give --tls-cert, or put a TLS proxy in front");
  }
}

export const serve: CommandDefinition<ServeFlags> = {
  name: "serve",
  summary: "run the authority's HTTP API and its web console",
  options: () => [
    new Option("--sample", "try it out, with a store and a fleet of its own").conflicts(
      NOT_FOR_SAMPLES,
    ),
    ...storeOptions(),
    countOption("--port <number>", "0 takes any free one (default: 8080)", "a port", 65_535),
    singleOption("--host <address>", "where to listen (default: 127.0.0.1)", word),
    fileOption("--tls-cert <file>", "serve HTTPS with this chain, in PEM"),
    fileOption("--tls-key <file>", "and this key"),
    countOption("--proxies <count>", "how many add to X-Forwarded-For (default: 0)", "a count", 16),
    singleOption("--issuer <uri>", "the iss of JWTs (default: a URN of the store)", word),
    durationOption("--challenge-lifetime <time>", "how long a challenge lasts (default: 5m)", DAY),
    durationOption(
      "--jwt-lifetime <time>",
      "how long a JWT lasts (default: 5m)",
      LONGEST_TOKEN_SECONDS,
    ),
    durationOption(
      "--retention <time>",
      "how long to keep signatures (default: 1d)",
      3650 * DAY,
      0,
    ),
    boundOption("--rate-limit", "requests a second per address (default: 200; loopback 10000)"),
    boundOption(
      "--max-challenges",
      `outstanding on all replicas (default: ${DEFAULTS.maxChallenges})`,
    ),
    boundOption("--max-queue", `verifications waiting in a group (default: ${DEFAULTS.maxQueue})`),
    boundOption("--max-requests", `public requests under way (default: ${DEFAULTS.maxRequests})`),
    countOption("--workers <count>", "threads for each group (default: cores - 1)", "a count", 256),
    choiceOption("--log-level <level>", "debug, info (default), warn, error or silent", [
      "debug",
      "info",
      "warn",
      "error",
      "silent",
    ]),
    new Option("--no-console", "serve only the API"),
    new Option("--json", "print the URL as JSON"),
  ],
  help: `
It prints its URL once it listens, and logs JSON to standard error. SIGINT and
SIGTERM stop it cleanly. ANONATTEST_ADMIN_TOKEN sets a token for the admin
routes, and ANONATTEST_MASTER_KEY replaces master.key. --sample ignores both,
and prints a link that signs you in.

Example:
  ANONATTEST_ADMIN_TOKEN="$(cat admin.token)" anonattest serve --data data --port 8080`,

  async run(flags, inputs) {
    const { host = "127.0.0.1", port = 8080, rateLimit, proxies } = flags;
    const { logLevel = flags.sample ? "error" : "info" } = flags;
    const options = {
      settings: settingsOf(flags),
      tls: tlsOf(flags, inputs),
      consoleFolder: flags.console ? CONSOLE_FOLDER : undefined,
      ...{ host, port, logLevel, rateLimit, proxies },
    };
    const { restate } = await import("../../authority/failures.js");
    const fail = (error: unknown): never => {
      throw restate(restateStart(error), inputs);
    };
    if (flags.sample) {
      const { serveSample } = await import("../../sample/serving.js");
      const { data, json } = flags;
      await serveSample(
        { server: options, data, json, mayMove: flags.port === undefined },
        inputs,
      ).catch(fail);
      return 0;
    }
    const { startServer } = await import("@anonattest/authority/server");
    const server = await startServer({ ...options, location: locationOf(flags) }).catch(fail);
    const { url, log } = server;
    await untilInterrupted(async (interruption) => {
      printLines([flags.json ? JSON.stringify({ url }) : `listening on ${url}`]);
      log.info({ url }, "listening");
      warnOfSetUp(server, options);
      await once(interruption, "abort");
      log.info({ signal: interruption.reason }, "stopping");
    });
    await server.close();
    log.info("stopped");
    return 0;
  },
};
