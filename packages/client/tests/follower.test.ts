import { readFileSync } from "node:fs";
import { createFollower } from "@anonattest/client";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { CURVES, otherThan } from "../../authority/tests/support/devices.ts";
import { openTestAuthority } from "../../authority/tests/support.ts";
import { altering, atFirst, lineTo, memoryStore, newGroup, utf8 } from "./support.ts";

let authority: Awaited<ReturnType<typeof openTestAuthority>>;
let admin: typeof authority.client;
beforeAll(async () => {
  authority = await openTestAuthority();
  admin = authority.client;
});

const down = () => Promise.reject(new Error("no route"));

async function followed(scheme, curve = undefined) {
  const basename = utf8("shop");
  const group = await newGroup(authority, { scheme, curve, basename });
  const { name, ca, publicKey } = group;
  const [line, store] = [lineTo(authority), memoryStore()];
  const restart = (more) => createFollower({ client: line.client, name, ca, store, ...more });
  const first = await admin.getSnapshot({ name });
  const nonce = scheme === "daa" ? { nonce: "n" } : {};
  async function newSigner() {
    const key = await group.newKey();
    const lists = first.sigRl && { sigRl: first.sigRl };
    const member = await { epid, daa }[scheme].createMember({ group: publicKey, key, ...lists });
    const signature = member.sign("hello", { basename, ...nonce });
    return { key, verdictOf: (follower) => follower.verify(signature, "hello", nonce) };
  }
  return { name, group, line, store, first, restart, newSigner, follower: await restart() };
}

describe.each(["epid", "daa"])("a follower of %s", (scheme) => {
  test.each(CURVES)("on %s keeps up, and goes on without the server", async (curve) => {
    const { name, line, follower, restart, newSigner } = await followed(scheme, curve);
    const signers = [await newSigner(), await newSigner(), await newSigner()];
    const statuses = (follower) => signers.map(({ verdictOf }) => verdictOf(follower).status);
    expect(statuses(follower)).toEqual(Array(3).fill("untrusted"));
    expect(follower.ageSeconds).toBe(Number.POSITIVE_INFINITY);

    expect([await follower.refresh(), await follower.refresh()]).toEqual([true, false]);
    expect(statuses(follower)).toEqual(Array(3).fill("valid"));
    await admin.revokeKey({ name, key: signers[0].key });
    await admin.revokePseudonym({ name, pseudonym: signers[1].verdictOf(follower).pseudonym });
    expect(await follower.refresh()).toBe(true);
    expect(line.requests.map(({ status }) => status)).toEqual([200, 304, 200]);

    line.routes.lists = down;
    const restarted = await restart();
    await expect(restarted.refresh()).rejects.toMatchObject({ code: "unreachable" });
    expect(statuses(restarted)).toEqual(["revoked-key", "revoked-pseudonym", "valid"]);
    expect(restarted.snapshot.versions).toMatchObject({ privRl: 1, verifierRl: 1 });

    line.routes.lists = altering({ curve: otherThan(curve) });
    await restarted.refresh();
    expect(restarted.snapshot.curve).toBe(curve);
  });

  test("verifies nothing in a group that a restore holds", async () => {
    const { follower, line, newSigner } = await followed(scheme);
    const { verdictOf } = await newSigner();
    line.routes.lists = altering({ status: "held" });
    await follower.refresh();
    expect(verdictOf(follower)).toMatchObject({ status: "untrusted", reason: "group-disabled" });
  });

  test("verifies nothing in a disabled group, also after a restart", async () => {
    const { name, follower, restart, newSigner } = await followed(scheme);
    const { verdictOf } = await newSigner();
    await follower.refresh();
    await admin.disableGroup({ name });
    expect(await follower.refresh()).toBe(true);
    expect(verdictOf(await restart())).toMatchObject({
      status: "untrusted",
      reason: "group-disabled",
    });
    await admin.enableGroup({ name });
    await follower.refresh();
    expect(verdictOf(follower).status).toBe("valid");
  });

  test("takes no first snapshot that lacks a list, unless it is told to", async () => {
    const { line, follower, restart } = await followed(scheme);
    for (const kind of [
      "privRl",
      "verifierRl",
      ...(scheme === "epid" ? ["sigRl", "groupRl"] : []),
    ]) {
      line.routes.lists = altering({ [kind]: undefined });
      await expect(follower.refresh()).rejects.toMatchObject({ reason: "list-missing" });
    }
    expect(await (await restart({ allowMissingLists: true })).refresh()).toBe(true);
  });

  test("keeps its lists when the server lies", async () => {
    const { name, line, store, first, follower, restart, newSigner } = await followed(scheme);
    const sibling = await admin.getSnapshot({ name: (await newGroup(authority, { scheme })).name });
    const { key, verdictOf } = await newSigner();
    await admin.revokeKey({ name, key });
    await follower.refresh();
    const { privRl } = follower.snapshot;
    const stored = store.bytes;
    for (const [changes, reason] of [
      [{ privRl: first.privRl }, "list-older"],
      [{ privRl: undefined }, "list-missing"],
      [{ verifierRl: undefined }, "list-missing"],
      [{ privRl: privRl.with(-70, privRl.at(-70) ^ 1) }, "ca-signature"],
      [{ privRl: sibling.privRl }, "list-other-group"],
      [sibling, "group-mismatch"],
      [{ basename: undefined }, "group-mismatch"],
      [{ ca: (await epid.createCa()).certificate }, "ca-mismatch"],
    ]) {
      line.routes.lists = altering(changes);
      const restarted = await restart();
      await expect(restarted.refresh()).rejects.toMatchObject({ reason });
      expect(verdictOf(restarted).status).toBe("revoked-key");
    }
    expect(store.bytes).toBe(stored);

    line.routes.lists = altering({ versions: { privRl: 99 }, id: sibling.id });
    const restarted = await restart();
    await restarted.refresh();
    expect(restarted.snapshot).toMatchObject({ id: first.id, versions: { privRl: 1 } });
    const pinned = await restart({ store: undefined, groupId: sibling.id });
    await expect(pinned.refresh()).rejects.toMatchObject({ reason: "group-mismatch" });
  });
});

test("the age is that of the last confirmation, and an old ETag is not relied on", async () => {
  const { line, follower, restart } = await followed("daa");
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const wait = (seconds) => vi.setSystemTime(Date.now() + 1000 * seconds);
  await follower.refresh();
  wait(100);
  await follower.refresh();
  wait(20);
  line.routes.lists = atFirst(down);
  await expect(follower.refresh()).rejects.toThrow("no route");
  expect([follower.ageSeconds, (await restart()).ageSeconds]).toEqual([20, 120]);
  wait(3600);
  expect(await follower.refresh()).toBe(false);
  expect((await restart()).ageSeconds).toBe(0);
  expect(line.requests.map(({ status }) => status)).toEqual([200, 304, undefined, 200]);
});

test("a change that could not be saved holds, and is saved and told by the next refresh", async () => {
  const { name, store, follower, restart, newSigner } = await followed("daa");
  const { key, verdictOf } = await newSigner();
  await follower.refresh();
  await admin.revokeKey({ name, key });
  store.failing = () => true;
  await expect(follower.refresh()).rejects.toThrow("disk full");
  expect(verdictOf(follower).status).toBe("revoked-key");
  store.failing = undefined;
  expect(await follower.refresh()).toBe(true);
  expect(verdictOf(await restart()).status).toBe("revoked-key");
});

test("follow goes on after a failure, until its signal aborts", async () => {
  const { line, follower } = await followed("daa");
  line.routes.lists = atFirst(down);
  const controller = new AbortController();
  const outcomes = [];
  await follower.follow({
    everySeconds: 0.001,
    signal: controller.signal,
    onRefresh: ({ changed, error }) =>
      outcomes.push(changed ?? error.code) === 3 && controller.abort(),
  });
  expect(outcomes).toEqual(["unreachable", true, false]);
});

test("a state of format 1 still opens, under its own name and CA alone", async () => {
  const fixture = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url));
  const state = fixture("follower.state");
  const { name, ca } = JSON.parse(state).snapshot;
  const pinned = { client: lineTo(authority).client, name, ca: Buffer.from(ca, "base64") };
  const open = (bytes, more) => createFollower({ ...pinned, store: memoryStore(bytes), ...more });

  const verdict = (await open(state)).verify(fixture("hello.sig"), "hello");
  expect(verdict).toMatchObject({ status: "valid", checkedLists: { sigRl: 1 } });
  const newer = utf8(state.toString().replace('"version":1', '"version":2'));
  for (const [opening, reason] of [
    [() => open(newer), "format-version"],
    [() => open(fixture("member.state")), "state-damaged"],
    [() => open(state, { name: "another" }), "other-terms"],
    [async () => open(state, { ca: (await epid.createCa()).certificate }), "ca-mismatch"],
  ]) {
    await expect(opening()).rejects.toMatchObject({ reason });
  }
});

test("a call can be given a deadline", async () => {
  const line = lineTo(authority);
  line.routes.healthz = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  await expect(line.client.getHealth({}, { timeoutSeconds: 0.001 })).rejects.toMatchObject({
    code: "unreachable",
    message: expect.stringContaining("timed out"),
  });
});
