import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { createMember } from "@anonattest/sdk/epid";
import { beforeAll, expect, test, vi } from "vitest";
import { startServer } from "../../../tests/support/authority.ts";
import { CLI } from "../../../tests/support/processes.ts";
import { FileArgument } from "../src/files/argument.ts";
import { LockedFile } from "../src/files/locked-file.ts";
import { workplace } from "./agent-support.ts";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ args: ["--workers", "0"] });
});

test("a device enrols, attests, is revoked, and loses no update of its state", async () => {
  const { name, group, token, path, read, write, start, run, json, expectFailure } =
    await workplace(server, {
      basename: Buffer.from("shop\u001b"),
    });
  write("token", Buffer.from(`\uFEFF ${token.toUpperCase()}\r\n`, "utf16le"));
  const enrol = `NAME --state s --token-file token --ca-fingerprint ${group.caFingerprint}`;
  await expectFailure(`enroll ${enrol}`, 9, /basename "shop\\u001b".*\nhint: .*--allow-basename/);
  expect(existsSync(path("s"))).toBe(false);
  write("basename", "shop\u001b");
  const enrolled = await json(`enrol ${enrol} --allow-basename-file basename`);
  expect(enrolled).toMatchObject({ status: "enrolled", groupId: group.id });
  expect(statSync(path("s")).mode & 0o777).toBe(0o600);

  const text = await run("attest --state s --payload-hex 00ff");
  const [, id] = text.stdout.match(/^attestation: (.*)$/m);
  expect(text).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/^valid\n[\s\S]*\ntoken: ey\S+\n$/),
  });
  expect((await server.client.getAttestation({ id })).payload).toEqual(Uint8Array.of(0, 255));
  await server.client.revokeSignature({ name, attestation: id });
  expect(await json("attest --state s", 4)).toMatchObject({ status: "revoked-signature" });

  const state = JSON.parse(read("s"));
  expect(state.sigRl.version).toBe(1);

  // A second process waits for the lock, and then sees what the first one wrote.
  const locked = await LockedFile.lock(new FileArgument("--state", path("s")), { hint: "" });
  const claims = watch(path("s.lock"));
  const second = start("attest --state s").ended;
  await Promise.race([once(claims, "change"), second]).finally(() => claims.close());
  locked.save(Buffer.from(JSON.stringify({ ...state, sigRl: { ...state.sigRl, version: 2 } })));
  locked.unlock();
  expect(await second).toEqual({
    exit: 6,
    stdout: "list-mismatch\n",
    stderr: expect.stringContaining("has seen version 2"),
  });
  expect(existsSync(path("s.lock"))).toBe(false);
});

test("enrol reads a token as member admit does, and keeps its own exit codes", async () => {
  const { token, write, json, expectFailure } = await workplace(server);
  const enrol = "enrol NAME --state s --token-file token";
  for (const [contents, exit, words] of [
    [`${token}\n${token}\n`, 64, /--token-file token holds 2 tokens/],
    [token.slice(2), 8, /has 62 hex digits, but a token has 64/],
    ["not a token", 8, /--token-file token: this is not hex/],
  ]) {
    write("token", contents);
    await expectFailure(enrol, exit, words);
  }
  write("token", token.match(/../g).join(":"));
  expect((await json(enrol)).status).toBe("enrolled");
});

test("a state replaces no other file, and none replaces it", async () => {
  const { name, read, write, json, expectFailure } = await workplace(server, { scheme: "daa" });
  const [key] = (await server.client.issueKeys({ name, count: 1 })).keys;
  write("key", Buffer.from(key).toString("base64"));
  await json("enrol NAME --state s --key key");
  write("newer", read("s").toString().replace('"version":1', '"version":2'));
  const contents = () => ["s", "key", "newer"].map(read);
  const before = contents();
  await Promise.all([
    expectFailure(
      "enrol NAME --state key --token-file token",
      8,
      /--state key: this is not an agent/,
    ),
    expectFailure("attest --state newer", 8, /newer release/, "malformed\n"),
    expectFailure("attest --state absent", 66, /anonattest enrol makes/),
    expectFailure("sign --group pubkey.bin --key key --msg a --out s", 64, /may be a secret key/),
  ]);
  expect(contents()).toEqual(before);
  const { secrets } = await json("inspect s --show-secrets");
  expect(secrets).toEqual({ saved: Buffer.from(key).toString("hex") });
});

test("the simulator joins through files as a signer alone, and attests", async () => {
  const { name, read, write, json } = await workplace(server, { scheme: "daa" });
  const { client } = server;
  const device = "--state s --flash flash --accelerator engine";
  const first = "--signer-only --group pubkey.bin --ca cacert.bin --out hello";
  const { wrote, endorsementKey } = await json(`enrol NAME ${device} ${first}`);
  expect(wrote).toBe("hello");
  await client.allowEndorsements({ name, fingerprints: [endorsementKey] });
  write("challenge", (await client.beginJoin({ name, hello: read("hello") })).challenge);
  await json(`enrol NAME ${device} --challenge challenge --out response`);
  write("credential", (await client.enrol({ name, request: read("response") })).credential);
  expect((await json(`enrol NAME ${device} --credential credential`)).status).toBe("enrolled");
  expect((await json(`attest ${device}`)).status).toBe("valid");
});

test("on BLS12-381 a new simulator gets the group's firmware, and a TPM is refused", async () => {
  const { expectFailure } = await workplace(server, { scheme: "daa", curve: "bls12-381" });
  const enrol = "enrol NAME --state s";
  await expectFailure(`${enrol} --tpm ./no-tpm`, 64, /on BLS12-381, but a TPM has only FP256BN/);
  // Only as far as its hello: the rest is slow to simulate, and the client's tests run it natively.
  await expectFailure(`${enrol} --flash flash --signer-only`, 7, /endorsement key \w+ is not/);
});

test("follow keeps a folder that verify reads, and never takes it back", async () => {
  const { name, path, read, write, start, run, expectFailure } = await workplace(server);
  const { client } = server;
  const [key] = (await client.issueKeys({ name, count: 1 })).keys;
  write("sig", (await createMember({ group: read("pubkey.bin"), key })).sign("hello"));
  const follow = "follow NAME --ca cacert.bin --out";
  await expectFailure(`${follow} .`, 64, /cacert.bin that follow did not write/);

  const { child, output, ended } = start(`${follow} lists --every 1 --json`);
  const printed = (text) => vi.waitUntil(() => output.stdout.includes(text), { timeout: 300_000 });
  await printed('"privRl":0');
  const oldState = read("lists/follower.json");
  await client.revokeKey({ name, key });
  await printed('"privRl":1');
  const lists = "--group lists/pubkey.bin --ca lists/cacert.bin --priv-rl lists/privrl.bin";
  expect((await run(`verify ${lists} --sig sig --msg hello`)).exit).toBe(3);
  await client.disableGroup({ name });
  await printed('"disabled"');
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ exit: 0, stderr: "" });
  const kept = ["cacert.bin", "follower.json", "grprl.bin", "privrl.bin", "sigrl.bin"];
  expect(readdirSync(path("lists")).sort()).toEqual(kept);

  const newest = read("lists/privrl.bin");
  write("lists/follower.json", oldState);
  await expectFailure(
    `${follow} lists --server ${server.url}/elsewhere`,
    66,
    /last confirmed \d+ s ago/,
  );
  expect(read("lists/privrl.bin")).toEqual(newest);
});

test("an interrupted fleet reports what it did, and exits by its verdicts", async () => {
  const { name, start } = await workplace(server);
  const { client } = server;
  const { child, ended } = start("fleet NAME --devices 2 --concurrency 1 --duration 1h --json");
  const logged = (status, count) =>
    vi.waitUntil(
      async () => (await client.listAttestations({ name, status })).items.length >= count,
      {
        timeout: 300_000,
      },
    );
  await logged("valid", 1);
  await client.revokeGroup({ name });
  // Once a second is logged, the fleet has had the first.
  await logged("revoked-group", 2);
  child.kill("SIGINT");
  const { exit, stdout } = await ended;
  expect(exit).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ enrolment: { count: 2 }, cancelled: true });
});

test("other commands start without the client or zod", () => {
  const loaded = new Set([CLI]);
  for (const file of loaded) {
    const text = readFileSync(file, "utf8");
    expect(text, file).not.toMatch(
      /^\/\/ (node_modules\/zod|packages\/(client|api(?!\/src\/basics\/)))\//m,
    );
    for (const [, chunk] of text.matchAll(/^(?:import|} from) "(\.\/.*)";$/gm)) {
      loaded.add(join(dirname(CLI), chunk));
    }
  }
  expect(loaded.size).toBeGreaterThan(1);
});
