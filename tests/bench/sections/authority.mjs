import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { startPostgres } from "../../support/postgres.mjs";
import { spawnServer } from "../../support/server.mjs";
import { addHistory, USUAL } from "../authority/history.mjs";
import { attestMany, connectTo, PAYLOAD, toBytes } from "../authority/load.mjs";
import { formatTime } from "../timing.mjs";

const CLIENTS = 32;
const WARM_UP = 4000;
const ROUNDS = 5;
const ATTESTATIONS_PER_ROUND = 2000;
const VERIFICATIONS_PER_ROUND = 400;
const CASES = [
  { database: "SQLite", scheme: "epid", history: 1 },
  { database: "SQLite", scheme: "epid", history: 10 },
  { database: "SQLite", scheme: "daa", history: 10 },
  { database: "PostgreSQL", scheme: "epid", history: 1 },
  { database: "PostgreSQL", scheme: "epid", history: 10 },
];
const name = "sensors";

export const title = `The authority on loopback, with ${CLIENTS} clients (needs two idle cores)`;
export const notes = `The usual history is ${USUAL.attestations} attestations and ${USUAL.devices} enrolments. CPU time is that of anonattest serve, without PostgreSQL's.`;

const SCHEMES = {
  epid: {
    sdk: epid,
    lists: ["privRl", "sigRl", "groupRl"],
    argumentsFor: (message) => [Buffer.concat([message, PAYLOAD])],
  },
  daa: { sdk: daa, lists: ["privRl"], argumentsFor: (nonce) => [PAYLOAD, { nonce }] },
};

/** Signers, and a function that gives the CPU time of a bare verification with the same files. */
async function prepare(server, scheme) {
  const { sdk, lists, argumentsFor } = SCHEMES[scheme];
  const published = await server.call(`/v1/groups/${name}/lists`);
  const files = { group: toBytes(published.publicKey), ca: toBytes(published.ca) };
  const { keys } = await server.callAsAdmin(`/v1/groups/${name}/keys`, { count: CLIENTS });
  const members = await Promise.all(
    keys.map((key) => sdk.createMember({ ...files, key: toBytes(key) })),
  );
  const signers = members.map((member) => (message) => member.sign(...argumentsFor(message)));
  const listFiles = Object.fromEntries(lists.map((kind) => [kind, toBytes(published[kind])]));
  const verifier = await sdk.createVerifier({ ...files, ...listFiles });
  const message = Buffer.alloc(80);
  const signed = [signers[0](message), ...argumentsFor(message)];
  function timeBare() {
    const start = process.cpuUsage();
    for (let count = 0; count < VERIFICATIONS_PER_ROUND; count++) {
      if (verifier.verify(...signed).status !== "valid") throw new Error("it does not verify");
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / VERIFICATIONS_PER_ROUND;
  }
  return { signers, timeBare };
}

const quantile = (values, share) =>
  values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1];

/** Each round times the server, and then bare verifications while the server is idle. */
async function measure(server, scheme) {
  const { signers, timeBare } = await prepare(server, scheme);
  await attestMany(server, name, signers, WARM_UP);
  timeBare();
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const [cpuBefore, start] = [await server.cpuMilliseconds(), performance.now()];
    const latencies = await attestMany(server, name, signers, ATTESTATIONS_PER_ROUND);
    const rate = (1000 * latencies.length) / (performance.now() - start);
    const cpu = ((await server.cpuMilliseconds()) - cpuBefore) / latencies.length;
    rounds.push({ latencies, rate, cpu, bare: timeBare() });
  }
  const median = (of) => quantile(rounds.map(of), 0.5);
  const latencies = rounds.flatMap((round) => round.latencies);
  return {
    "a second": Math.round(median(({ rate }) => rate)),
    p50: formatTime(quantile(latencies, 0.5)),
    p99: formatTime(quantile(latencies, 0.99)),
    "server's CPU": formatTime(median(({ cpu }) => cpu)),
    "bare CPU": formatTime(median(({ bare }) => bare)),
    ratio: `${median(({ cpu, bare }) => cpu / bare).toFixed(2)}x`,
  };
}

async function runCase(postgres, { database, scheme, history }) {
  const data = mkdtempSync(join(tmpdir(), "anonattest-bench-"));
  const location = { data, database: database === "PostgreSQL" && (await postgres.newDatabase()) };
  const { url, stop } = await spawnServer({ location, env: { PATH: process.env.PATH } });
  const server = connectTo(url);
  try {
    const { id } = await server.callAsAdmin("/v1/groups", { name, scheme });
    await addHistory(location, id, history);
    return { database, scheme, history: `${history}x`, ...(await measure(server, scheme)) };
  } finally {
    server.close();
    await stop();
    rmSync(data, { recursive: true });
  }
}

export async function run() {
  const postgres = await startPostgres();
  try {
    const rows = [];
    for (const each of CASES) rows.push(await runCase(postgres, each));
    return rows;
  } finally {
    await postgres.remove();
  }
}
