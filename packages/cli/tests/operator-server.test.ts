/** The commands through --server, and those that look after the authority as a whole. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { API_LIMITS, signedForm } from "@anonattest/api";
import { describe, expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, startServer } from "../../../tests/support/authority.ts";
import { ENCODINGS } from "../../../tests/support/forms.ts";
import { anonattest, CLI, scratchFolder, USER_ENV } from "../../../tests/support/processes.ts";
import { memberOf, modeOf, operatorOf, readText, write } from "./support/operator.ts";

const server = await startServer();
const tokenFile = write(`${scratchFolder()}/admin`, ENCODINGS["UTF-16"](ADMIN_TOKEN));
const remoteWith = (file: string) =>
  operatorOf("--server", server.url, "--access-token-file", file);
const { ok, json, fails } = remoteWith(tokenFile);

test.each([
  ["epid", "signature", "sigRl"],
  ["daa", "pseudonym", "verifierRl"],
] as const)("%s: a kept attestation is found, shown and revoked", async (name, what, list) => {
  await ok(`group create ${name} --scheme ${name} --basename shop`);
  await ok(`group export ${name} --out public`);
  const [key] = (await json(`member issue ${name} --count 1 --out keys`)).files;
  const challenge = await server.client.createChallenge({ name, audience: "gate" });
  const payload = Buffer.from("door=open");
  const { message, ...envelope } = signedForm(name, challenge.message, payload);
  const sigRl = challenge.sigRl && { sigRl: challenge.sigRl };
  const signature = (await memberOf(key, sigRl)).sign(message, { basename: "shop", ...envelope });
  const { id } = await server.client.attest({ name, challenge: challenge.id, signature, payload });

  const { stdout } = await ok(`attestations list ${name} --status valid`);
  expect(stdout).toMatch(new RegExp(`^ID .*\n${id} .* valid .* gate\n$`));
  expect((await json(`attestations list ${name} --status invalid`)).items).toEqual([]);
  expect((await json("attestations list --subject nobody")).items).toEqual([]);
  await fails(64, /status is not one of .*\nhint: see .*--help/, "attestations list --status fine");
  expect((await ok(`attestations show ${id}`)).stdout).toContain("\npayload: door=open\n");
  expect((await json(`attestations show ${id}`)).payload).toBe(payload.toString("base64"));

  await ok(`revoke ${what} ${name} --attestation ${id} --reason`, "forced entry");
  await ok(`revoke key ${name} --key ${key}`);
  expect((await ok(`audit ${name} --action revoke`)).stdout).toMatch(
    new RegExp(`^NUMBER .*\n.* revoke.key .*\n.* list=${list} .*reason="forced entry"\n$`),
  );
});

test("an access token has its role until it is voided", async () => {
  const { id, token } = await json(
    "access create --label board --role read-only --expires 1h --out token",
  );
  expect([token, modeOf("token")]).toEqual([undefined, 0o600]);
  const reader = remoteWith("token");
  expect((await reader.ok("status")).stdout).toContain("caller: token:board (read-only)");
  await reader.fails(9, /read-only/, "jwt-key rotate");
  expect((await ok("access list")).stdout).toMatch(
    new RegExp(`\n${id} +read-only +active .* board\n`),
  );
  await ok(`access void ${id}`);
  await reader.fails(9, /token/, "status");
  expect((await ok("access create --label ci --role admin")).stdout).toMatch(/^\S{32,}\n$/);
});

test("the variables name a server too, and jwt-key rotate adds a key", async () => {
  const { stdout } = anonattest(["jwt-key", "rotate", "--json"], { env: server.env });
  const { keys } = await server.client.getJwks({});
  expect(keys.map(({ kid }) => kid)).toContain(JSON.parse(stdout).kid);
});

/** Stands in for a server, on a free loopback port. */
async function urlOf(listener: RequestListener) {
  const mock = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void mock.close().closeAllConnections());
  await once(mock, "listening");
  return `http://127.0.0.1:${(mock.address() as AddressInfo).port}`;
}

test("member issue steps round a rival's file, and keeps what it has if the server fails", async () => {
  const group = await json("group create busy");
  const keys = Array(API_LIMITS.keysPerRequest).fill("AAAA");
  const replies = [group, { keys, warnings: ["known"] }];
  const url = await urlOf((_, reply) => {
    if (replies.length === 1) write("keys/busy-000001.key", "rival");
    if (replies.length === 0) reply.destroy();
    else reply.end(JSON.stringify(replies.shift()));
  });
  const report = /^warning: known\nnote: 256 of the 300 keys were written.*\nerror: no reply/;
  await operatorOf("--server", url).fails(69, report, "member issue busy --count 300 --out keys");
  expect([readdirSync("keys").length, readText("keys/busy-000001.key")]).toEqual([257, "rival"]);
});

describe("backup", () => {
  test("streams from a server to a private file, or to a pipe", async () => {
    expect((await ok("backup --out copy")).stderr).toMatch(/^warning: the master key is not in/);
    expect([readText("copy"), modeOf("copy")]).toEqual([
      expect.stringMatching(/\n\{"end":/),
      0o600,
    ]);
    await fails(64, /never overwritten/, "backup --out copy");
    expect((await ok("backup --out -")).stdout).toMatch(/^\{.*\n\{"end":[^\n]*\n$/s);
  });

  test.each<[string, RequestListener]>([
    ["ends early", (_, reply) => reply.end('{"a":1}\n{"b":{"end":2}}\n')],
    ["ends within its last line", (_, reply) => reply.end('{"a":1}\n{"end":"AA')],
    ["loses its connection", (_, reply) => reply.write('{"a":1}\n', () => reply.destroy())],
  ])("leaves nothing if the stream %s", async (_, listener) => {
    await operatorOf("--server", await urlOf(listener)).fails(
      69,
      /incomplete/,
      "backup --out copy",
    );
    expect(readdirSync(".")).toEqual([]);
  });

  test("leaves nothing if it is interrupted", async () => {
    let namesMeanwhile: string[] = [];
    const url = await urlOf(() => {
      namesMeanwhile = readdirSync(".");
      child.kill("SIGINT");
    });
    const args = [CLI, "backup", "--out", "copy", "--server", url];
    const child = spawn(process.execPath, args, { env: USER_ENV });
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
    expect([namesMeanwhile, readdirSync(".")]).toEqual([[expect.stringMatching(/\.tmp$/)], []]);
  });
});

test("after a restore, groups are recovered from their exports or by a floor", async () => {
  const old = operatorOf("--data", "old");
  const restored = operatorOf("--data", "new", "--master-key-file", "old/master.key");
  for (const group of ["a", "b --scheme daa", "c", "d"]) await old.ok(`group create ${group}`);
  await old.ok("backup --out copy");
  for (const name of ["a", "b"]) {
    const [key] = (await old.json(`member issue ${name} --count 1 --out keys`)).files;
    await old.ok(`revoke key ${name} --key ${key}`);
    await old.ok(`group export ${name} --out exports/${name}`);
  }
  const restore = "restore copy --data new --master-key-file old/master.key";
  expect(anonattest(restore.split(" ")).exit).toBe(0);
  expect((await restored.ok("status")).stderr).toMatch(/^warning: held .*: a, b, c, d\n$/);
  await restored.fails(9, /recover/, "group export a --out public");

  await restored.fails(64, /its name, or --all/, "recover --floor 9");
  await restored.fails(64, /both/, "recover a --all --floor 9");
  await restored.fails(
    66,
    /stopped at c; recovered before it: a, b\n.*no revocation list/,
    "recover --all --from exports --floor 5",
  );
  expect((await restored.json("group show b")).lists.privRl).toMatchObject({
    version: 6,
    count: 1,
  });
  await restored.ok("group export b --out exports/b");

  await restored.fails(6, /--from exports\/a\/.*: /, "recover c --from exports/a");
  expect((await restored.ok("recover c --floor 9")).stdout).toMatch(
    /^recovered c\nPrivRL: version 10/,
  );
  expect((await restored.json("recover --all --floor 20")).groups).toMatchObject([{ name: "d" }]);
  expect((await restored.ok("recover --all --floor 20")).stdout).toMatch(/^nothing changed/);
});
