/** `serve --sample`: a server over a store of its own, with a small fleet and a link that signs in. */

import { randomBytes } from "node:crypto";
import { type RunningServer, type ServerOptions, startServer } from "@anonattest/authority/server";
import { ApiError, ClientError, createClient } from "@anonattest/client";
import type { Inputs } from "../files/inputs.js";
import { showPath } from "../terminal/escaping.js";
import { untilInterrupted } from "../terminal/interruption.js";
import { printLines } from "../terminal/printing.js";
import { createMissingGroups, runSampleFleet } from "./fleet.js";
import { type SampleFolder, withSampleFolder } from "./folder.js";
import { SAMPLE_GROUPS } from "./plan.js";

const TOKEN_BYTES = 32;

export interface SampleOptions {
  /** Its store and its admin token are not used. */
  server: Omit<ServerOptions, "location">;
  data: string | undefined;
  /** Whether any free port will do, if the server's is taken. */
  mayMove: boolean;
  json: boolean | undefined;
}

function start({ server, mayMove }: SampleOptions, data: string, adminToken: string) {
  const options = { ...server, location: { data }, settings: { ...server.settings, adminToken } };
  return startServer(options).catch((error) => {
    if (!mayMove || Object(error).code !== "EADDRINUSE") throw error;
    return startServer({ ...options, port: 0 });
  });
}

function welcome(
  { url, hasConsole }: RunningServer,
  signIn: string,
  folder: SampleFolder,
): string[] {
  const groups = SAMPLE_GROUPS.map(
    ({ name, scheme, devices }) => `${devices} ${name} (${scheme.toUpperCase()})`,
  );
  return [
    `listening on ${url}`,
    "",
    hasConsole
      ? "Open the console. This link signs you in, until the server stops:"
      : "The console is missing from this build, so this link has only a token for the API:",
    "",
    `  ${signIn}`,
    "",
    `A sample fleet is attesting: ${groups.join(" and ")}.`,
    `It is kept in ${showPath(folder.path)}: remove that to start afresh.`,
    "Ctrl-C stops it.",
  ];
}

/** Refusals are routine: the user may have disabled a group, or restored the store. */
function logFailure({ log }: RunningServer, error: unknown): void {
  const isRefusal = error instanceof ApiError || error instanceof ClientError;
  log[isRefusal ? "info" : "error"](`a sample device failed: ${Object(error).message}`);
}

async function run(
  options: SampleOptions,
  folder: SampleFolder,
  signal: AbortSignal,
): Promise<void> {
  const token = randomBytes(TOKEN_BYTES).toString("hex");
  const server = await start(options, folder.path, token);
  try {
    const { url } = server;
    const operator = createClient({ url, fetch: server.fetchAs("sample") });
    await folder.claimStore((await operator.getStatus()).caFingerprint);
    await createMissingGroups(operator);
    // A browser sends no fragment, so the token reaches no log.
    const signIn = `${url}/#/sign-in?token=${token}`;
    printLines(
      options.json
        ? [JSON.stringify({ url, signIn, data: folder.path })]
        : welcome(server, signIn, folder),
    );
    const around = { folder, operator, client: createClient({ url }), signal };
    await runSampleFleet(around, (error) => logFailure(server, error));
  } finally {
    await server.close();
  }
}

export function serveSample(options: SampleOptions, inputs: Inputs): Promise<void> {
  return untilInterrupted((signal) =>
    withSampleFolder(options.data, inputs, (folder) => run(options, folder, signal)),
  );
}
