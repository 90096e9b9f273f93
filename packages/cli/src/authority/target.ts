/** Which authority a command is about: a store that it opens itself, or a server. */

import type { StoreLocation } from "@anonattest/authority/node";
import type { Option } from "commander";
import { jsonOption } from "../arguments/common-flags.js";
import { fileOption, singleOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";

export interface StoreFlags {
  data?: string;
  database?: string;
  masterKeyFile?: string;
}

export interface TargetFlags extends StoreFlags {
  server?: URL;
  accessTokenFile?: FileArgument;
}

function nonEmpty(value: string, flag: string): string {
  if (value !== "") return value;
  throw new Failure("usage", `${flag} is empty`, "give it a value, or leave it out");
}

function parseServer(value: string, flag: string): URL {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  const hint = "give one such as http://127.0.0.1:8080, with no user or password";
  throw new Failure("usage", `${flag} is not an http or https URL`, hint);
}

export const serverOption = (description: string): Option =>
  singleOption("--server <url>", description, parseServer);

export function storeOptions(): Option[] {
  return [
    singleOption("--data <folder>", "where the SQLite store and master.key are", nonEmpty),
    singleOption("--database <url>", "a PostgreSQL store: postgres://…", nonEmpty),
    singleOption("--master-key-file <file>", "in place of master.key in --data", nonEmpty),
  ];
}

export function targetOptions(): Option[] {
  const store = storeOptions();
  const storeNames = store.map((option) => option.attributeName());
  const options = [
    ...store,
    serverOption("a running authority, in place of a store").conflicts(storeNames),
    fileOption(
      "--access-token-file <file>",
      "the bearer token for --server (default: $ANONATTEST_ADMIN_TOKEN)",
    ).conflicts(storeNames),
  ];
  return [...options.map((option) => option.helpGroup("Which authority:")), jsonOption()];
}

const fromEnvironment = (name: string) => process.env[`ANONATTEST_${name}`] || undefined;

/** A flag that names a store or a server overrides every variable that names one. */
export function locationOf({ data, database, masterKeyFile }: StoreFlags): StoreLocation {
  return {
    data: data ?? fromEnvironment("DATA"),
    database: database ?? (data === undefined ? fromEnvironment("DATABASE") : undefined),
    masterKeyFile,
    masterKey: masterKeyFile === undefined ? process.env.ANONATTEST_MASTER_KEY : undefined,
  };
}

export function serverOf({ server, data, database }: TargetFlags): URL | undefined {
  if (server || data !== undefined || database !== undefined) return server;
  const variable = fromEnvironment("SERVER");
  return variable === undefined ? undefined : parseServer(variable, "ANONATTEST_SERVER");
}
