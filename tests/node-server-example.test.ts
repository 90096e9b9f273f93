import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMember } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { examplePath, startExample } from "./support/examples.ts";
import { anonattest, scratchFolder, succeed } from "./support/processes.ts";
import { ca, group, key, vector } from "./support/vectors.ts";

const SERVER = "node-server/server.mjs";

const attest = (keyPath, url) =>
  succeed(process.execPath, [examplePath("node-server/device.mjs"), keyPath, url]);

function folderOfVectors() {
  const folder = scratchFolder();
  const files = {
    "cacert.bin": ca,
    "pubkey.bin": group,
    "member.key": key,
    "privrl.bin": vector("sha256/privrl-3.bin"),
    "sigrl.bin": vector("sha256/sigrl-5.bin"),
    "grprl.bin": vector("grouprl-0.bin"),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return folder;
}

test("admits the demo's sound device, and neither revoked one", async () => {
  const folder = join(scratchFolder(), "demo");
  expect(anonattest(["demo", "--out", folder]).exit).toBe(0);
  const { url } = await startExample(SERVER, [folder]);
  expect(attest(join(folder, "thermostat.key"), url)).toMatch(/^valid:/);
  expect(attest(join(folder, "camera.key"), url)).toMatch(/^revoked-key:/);
  expect(attest(join(folder, "doorbell.key"), url)).toMatch(/^revoked-signature:/);
});

test("refuses a replay, a stale SigRL and junk", async () => {
  const folder = folderOfVectors();
  const { url } = await startExample(SERVER, [folder]);
  const post = (path, body) => fetch(url + path, { method: "POST", body });
  async function answerChallenge(sigRl) {
    const { challenge } = await (await post("/challenges")).json();
    const signature = (await createMember({ group, key, sigRl })).sign(challenge);
    return JSON.stringify({ challenge, signature: Buffer.from(signature).toString("base64") });
  }
  const sound = await answerChallenge(readFileSync(join(folder, "sigrl.bin")));
  const stale = await answerChallenge(vector("sha256/sigrl-1.bin"));
  const statuses = [];
  for (const body of [sound, sound, stale, "{", "null"]) {
    statuses.push((await post("/attestations", body)).status);
  }
  expect(statuses).toEqual([200, 409, 403, 400, 400]);
});

test("takes newer lists on SIGHUP, and keeps them when older ones come", async () => {
  const folder = folderOfVectors();
  const { server, nextLine, url } = await startExample(SERVER, [folder]);
  for (const [groupRl, logged] of [
    ["grouprl-sha256.bin", /^lists updated/],
    ["grouprl-0.bin", /^old lists kept: groupRl/],
  ]) {
    writeFileSync(join(folder, "grprl.bin"), vector(groupRl));
    server.kill("SIGHUP");
    expect(await nextLine()).toMatch(logged);
    expect(attest(join(folder, "member.key"), url)).toMatch(/^revoked-group:/);
  }
});
