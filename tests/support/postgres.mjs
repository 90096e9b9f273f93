// A throwaway PostgreSQL on loopback, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { findOnPath, ScriptError } from "../../scripts/run.mjs";
import { freePort } from "./ports.mjs";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const START_ATTEMPTS = 3000;
/** Kysely reads every column of every schema to find a table, so a crowded database is slow. */
const SCHEMAS_PER_DATABASE = 8;

function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const newestFirst = versions.sort((one, other) => other - one);
  const candidates = newestFirst.map((version) => join(DEBIAN_VERSIONS, version, "bin/initdb"));
  const initdb = candidates.find(existsSync) ?? findOnPath("initdb");
  if (initdb) return dirname(initdb);
  throw new ScriptError(
    "this needs PostgreSQL\nhint: on Debian, run: sudo apt-get install postgresql",
  );
}

/** PostgreSQL refuses to run as root. */
function ownerOf(folder) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

export async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

export async function startPostgres() {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), "anonattest-postgres-"));
  const options = { cwd: folder, stdio: "ignore", ...ownerOf(folder) };
  const data = ["-D", join(folder, "data")];
  const setUp = ["--no-sync", "--auth=trust", "--username=tests", "--encoding=UTF8", "--no-locale"];
  execFileSync(join(programs, "initdb"), [...data, ...setUp], options);
  const port = await freePort();
  const urlOf = (name) => `postgres://tests@127.0.0.1:${port}/${name}`;
  const admin = (text) => query(urlOf("postgres"), text);
  let server;
  let made = 0;
  let schemas = 0;
  let shared;

  async function start() {
    const listen = ["-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", "max_connections=200"];
    server = spawn(join(programs, "postgres"), [...data, ...listen], options);
    for (let attempt = 0; ; attempt++) {
      try {
        return await admin("select 1");
      } catch (error) {
        if (server.exitCode !== null || attempt === START_ATTEMPTS) throw error;
        await sleep(20);
      }
    }
  }

  /** As a crash would: its connections break, and the next start recovers. */
  async function halt() {
    if (server.exitCode === null && server.kill("SIGQUIT")) await once(server, "exit");
  }

  async function newDatabase() {
    const name = `store_${++made}`;
    await admin(`create database ${name}`);
    return urlOf(name);
  }

  /** Much quicker than a database. */
  async function newSchema() {
    if (schemas % SCHEMAS_PER_DATABASE === 0) shared = newDatabase();
    const name = `schema_${++schemas}`;
    const url = await shared;
    await query(url, `create schema ${name}`);
    return `${url}?options=-c%20search_path%3D${name}`;
  }

  await start();
  return {
    start,
    halt,
    newDatabase,
    newSchema,
    async remove() {
      await halt();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
