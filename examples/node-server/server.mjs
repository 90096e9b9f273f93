// node server.mjs FOLDER: an attestation server for the group whose files are in FOLDER.
//
//   POST /challenges                                  → { challenge, sigRl }
//   POST /attestations { challenge, signature }       → a verdict; 200 only if it is "valid"
//
// Binary values are in base64. SIGHUP makes it read the revocation lists again.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { createVerifierPool } from "anonattest/epid";

const CHALLENGE_MILLISECONDS = 60_000;
const MAX_OPEN_CHALLENGES = 100_000;
/** A signature grows by 160 bytes or more with each entry of the SigRL. */
const MAX_BODY_BYTES = 4 << 20;

const folder = process.argv[2];
if (!folder) {
  console.error("usage: node server.mjs FOLDER (make one with: anonattest demo --out FOLDER)");
  process.exit(64);
}
const read = (name) => readFileSync(join(folder, name));
const readLists = () => ({
  privRl: read("privrl.bin"),
  sigRl: read("sigrl.bin"),
  groupRl: read("grprl.bin"),
});

let lists = readLists();
const pool = await createVerifierPool({
  group: read("pubkey.bin"),
  ca: read("cacert.bin"),
  ...lists,
});

process.on("SIGHUP", async () => {
  try {
    const newer = readLists();
    await pool.update(newer);
    lists = newer;
    console.log("lists updated");
  } catch (error) {
    console.log(`old lists kept: ${error.message}`);
  }
});

/** A signature could be replayed, so each is over a fresh challenge that is accepted once. */
const openChallenges = new Set();

function issueChallenge() {
  if (openChallenges.size >= MAX_OPEN_CHALLENGES) return [503, { error: "try again later" }];
  const challenge = randomBytes(32).toString("base64");
  openChallenges.add(challenge);
  setTimeout(() => openChallenges.delete(challenge), CHALLENGE_MILLISECONDS).unref();
  return [201, { challenge, sigRl: lists.sigRl.toString("base64") }];
}

async function attest(request) {
  if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES)) {
    return [413, { error: `send a content-length of at most ${MAX_BODY_BYTES}` }];
  }
  const { challenge, signature } = (await json(request).catch(() => null)) ?? {};
  if (typeof signature !== "string") return [400, { error: "send { challenge, signature }" }];
  if (!openChallenges.delete(challenge)) return [409, { error: "ask for a new challenge" }];
  try {
    const verdict = await pool.verify(Buffer.from(signature, "base64"), challenge);
    return [verdict.status === "valid" ? 200 : 403, verdict];
  } catch (error) {
    return [error.reason === "queue-full" ? 503 : 500, { error: error.message }];
  }
}

const ROUTES = new Map([
  ["POST /challenges", issueChallenge],
  ["POST /attestations", attest],
]);

const server = createServer(async (request, response) => {
  const route = ROUTES.get(`${request.method} ${request.url}`);
  const [status, body] = route ? await route(request) : [404, { error: "no such route" }];
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(process.env.PORT ?? 8080, "127.0.0.1", () => {
  console.log(
    `Verifying with ${pool.workers} workers at http://127.0.0.1:${server.address().port}`,
  );
});
