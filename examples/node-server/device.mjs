// node device.mjs KEY [URL]: attests to server.mjs. The group's files must lie beside the key.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AnonattestError, createMember } from "anonattest/epid";

const [keyPath, url = "http://127.0.0.1:8080"] = process.argv.slice(2);
if (!keyPath) {
  console.error("usage: node device.mjs KEY [URL]");
  process.exit(64);
}

async function post(path, body) {
  const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (answer.error) throw new Error(`the server said: ${answer.error}`);
  return answer;
}

const { challenge, sigRl } = await post("/challenges", {});
try {
  const member = await createMember({
    key: readFileSync(keyPath),
    group: readFileSync(join(dirname(keyPath), "pubkey.bin")),
    // With the CA, the device signs only against a list that the issuer published.
    ca: readFileSync(join(dirname(keyPath), "cacert.bin")),
    sigRl: Buffer.from(sigRl, "base64"),
  });
  const signature = Buffer.from(member.sign(challenge)).toString("base64");
  const { status, explanation } = await post("/attestations", { challenge, signature });
  console.log(`${status}: ${explanation}`);
} catch (error) {
  if (!(error instanceof AnonattestError)) throw error;
  console.log(`${error.code}: ${error.message}`);
}
