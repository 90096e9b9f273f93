import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createLocalJWKSet, jwtVerify } from "jose";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../../tests/support/processes.ts";
import { backupOf, backupStories, latestLists, name, restoreText } from "../support/backups.ts";
import {
  bulkDevices,
  codeOf,
  enrolDevice,
  newToken,
  refusal,
  requestJoin,
  SCHEMES,
  utf8,
} from "../support/devices.ts";
import { dump, masterKeyOf } from "../support/store.ts";

const onSqlite = async () => ({ data: scratchFolder() });

export function restoreSuite({ open, newLocation }) {
  const { overtaken, restored } = backupStories({ open, newLocation });

  describe("a restore", () => {
    test.each([
      ["epid", "from SQLite", onSqlite, newLocation],
      ["daa", "into SQLite", newLocation, onSqlite],
    ])("of %s %s is held until it has the latest lists", async (scheme, _, from, to) => {
      const source = await overtaken(scheme, await from());
      const { client } = await restored(source, await to());
      expect(await client.getStatus()).toMatchObject({ heldGroups: [name] });
      for (const call of [
        () => client.getSnapshot({ name }),
        () => client.getGroupKey({ name }),
        () => client.getFile({ name, file: "privrl.bin" }),
        () => client.createChallenge({ name }),
        () => client.createTokens({ name }),
        () => client.issueKeys({ name, count: 1 }),
        () => client.revokeKey({ name, key: source.honest.key }),
      ]) {
        expect(await refusal(call())).toMatchObject({ code: "restore-pending", status: 503 });
      }

      const latest = await latestLists(source.client, name);
      const forged = latest.privRl.map((byte, index) => (index === 70 ? byte ^ 1 : byte));
      for (const [input, code] of [
        [{ name }, "bad-request"],
        [{ ...latest, verifierRl: undefined }, "bad-request"],
        [source.stale, "rejected"],
        [{ ...latest, privRl: forged }, "rejected"],
      ]) {
        expect(await codeOf(client.recoverGroup(input))).toBe(code);
      }
      expect((await client.recoverGroup(latest)).status).toBe("active");
      expect(await client.getSnapshot({ name })).toEqual(await source.client.getSnapshot({ name }));
      const { honest, early, late } = source;
      expect(
        await Promise.all([honest, early, late].map((device) => device.status(client))),
      ).toEqual(["valid", "revoked-key", "revoked-key"]);
      const jwks = createLocalJWKSet(await client.getJwks());
      await jwtVerify((await honest.attest({ via: client })).token, jwks);
      await expect(jwtVerify((await honest.attest()).token, jwks)).rejects.toThrow(
        /no applicable key/,
      );
      const newcomer = await enrolDevice(client, name);
      expect((await client.revokeKey({ name, key: newcomer.key })).version).toBe(3);
      expect((await client.listEntries({ name, list: "privRl" })).items[0].reason).toBe("early");
    });

    test.each(SCHEMES)("of %s goes on above a version floor", async (scheme) => {
      const source = await overtaken(scheme);
      const { client } = await restored(source);
      expect((await refusal(client.recoverGroup({ name, floor: 0 }))).message).toContain(
        "has had version 1",
      );
      const { lists, warnings } = await client.recoverGroup({ name, floor: 50 });
      expect(warnings).toEqual([expect.stringMatching(/PrivRL.*may be valid again/)]);
      expect(new Set(Object.values(lists).map(({ version }) => version))).toEqual(new Set([51]));
      expect(await source.early.status(client)).toBe("revoked-key");

      expect(await source.late.status(client)).toBe("valid");
      await client.revokeKey({ name, key: source.honest.key });
      const found = await client.recoverGroup(await latestLists(source.client, name));
      expect(found.lists.privRl).toMatchObject({ version: 53, count: 3 });
      expect(await source.late.status(client)).toBe("revoked-key");
    });

    test("keeps every row, but voids tokens and challenges", async () => {
      const source = await open();
      await source.client.createGroup({ name });
      const device = await enrolDevice(source.client, name);
      await device.attest();
      await source.client.createTokens({ name, count: 1000 });
      const token = await newToken(source.client, name);
      const access = await source.client.createAccessToken({ label: "old", role: "admin" });
      const answer = await device.answer(await source.client.createChallenge({ name }));
      const target = await restored({ ...source, backup: await backupOf(source.client) });

      const [before, after] = [await dump(source.location), await dump(target.location)];
      for (const table of ["enrolments", "attestations"])
        expect(after[table]).toEqual(before[table]);
      expect(after.enrolment_tokens).toHaveLength(1002);
      expect(after.audit).toEqual([
        ...before.audit,
        expect.objectContaining({ action: "store.restore" }),
      ]);

      const { client, clientWith } = target;
      await client.recoverGroup(await latestLists(source.client, name));
      const { request } = await requestJoin(client, name, token);
      expect(await codeOf(client.enrol({ name, token, request }))).toBe("token-expired");
      expect(await codeOf(client.attest(answer))).toBe("challenge-spent");
      expect(await codeOf(clientWith(access.token).listGroups())).toBe("unauthenticated");
    });

    test("keeps a key that was revoked after an earlier, mistaken recovery", async () => {
      const source = await overtaken("epid");
      const fork = await restored(source);
      await fork.client.recoverGroup({ name, floor: 1 });
      await fork.client.revokeKey({ name, key: source.honest.key });
      for (const { key } of await bulkDevices(source.client, name, 3))
        await source.client.revokeKey({ name, key });
      const { client } = await restored({ ...source, backup: await backupOf(fork.client) });
      const { privRl } = await latestLists(source.client, name);
      expect((await client.recoverGroup({ name, privRl, floor: 6 })).lists.privRl.count).toBe(6);
      expect(await source.honest.status(client)).toBe("revoked-key");
    });

    test("takes the latest lists' word that an entry was lifted", async () => {
      const source = await overtaken("daa");
      const { pseudonym } = await source.honest.attest();
      await source.client.revokePseudonym({ name, pseudonym });
      const { client } = await restored({ ...source, backup: await backupOf(source.client) });
      await source.client.lift({ name, list: "verifierRl", pseudonym });
      const { warnings } = await client.recoverGroup(await latestLists(source.client, name));
      expect(warnings).toEqual([
        expect.stringMatching(/VerifierRL lacks 1 .* lifted: [0-9a-f]{32}$/),
      ]);
      expect(await source.honest.status(client)).toBe("valid");
    });

    test("does not let the shared GroupRL fork, or go back", async () => {
      const source = await open();
      for (const name of ["a", "b", "c"]) await source.client.createGroup({ name });
      const backup = await backupOf(source.client);
      const exportOfA = await latestLists(source.client, "a");
      await source.client.revokeGroup({ name: "b" });
      const exportOfB = await latestLists(source.client, "b");
      const location = { ...(await newLocation()), masterKey: masterKeyOf(source.location) };
      await restoreText(location, backup);
      const { client } = await open({ location });

      await client.recoverGroup(exportOfA);
      expect((await refusal(client.revokeGroup({ name: "a" }))).message).toContain(
        "waits for recovery",
      );
      expect(await codeOf(client.recoverGroup({ ...exportOfB, groupRl: undefined }))).toBe(
        "bad-request",
      );
      expect((await client.recoverGroup(exportOfB)).status).toBe("revoked");
      const { lists, warnings } = await client.recoverGroup({
        name: "c",
        groupRl: exportOfA.groupRl,
        floor: 100,
      });
      expect(lists.groupRl).toMatchObject({ version: 101, count: 1 });
      expect(warnings[0]).toBe("the given GroupRL is older than version 1: it changes nothing");
      expect((await client.revokeGroup({ name: "a" })).version).toBe(102);
    });

    test("keeps a group revoked although a floor has overtaken its GroupRL", async () => {
      const { client, location } = await open();
      for (const name of ["a", "b", "c"]) await client.createGroup({ name });
      await client.revokeGroup({ name: "c" });
      const beforeLift = await latestLists(client, "c");
      await client.lift({ name: "c", list: "groupRl" });
      const backup = await backupOf(client);
      const exports = [await latestLists(client, "a")];
      await client.revokeGroup({ name: "b" });
      exports.push(await latestLists(client, "b"), beforeLift);
      const target = { ...(await newLocation()), masterKey: masterKeyOf(location) };
      await restoreText(target, backup);
      const recovering = (await open({ location: target })).client;
      const statuses = [];
      for (const lists of exports)
        statuses.push((await recovering.recoverGroup({ ...lists, floor: 10 })).status);
      expect(statuses).toEqual(["active", "revoked", "active"]);
    });

    test("over a store that went another way keeps the keys that either revoked", async () => {
      const source = await overtaken("daa");
      const fork = await restored(source);
      await fork.client.recoverGroup({ name, floor: 1 });
      await fork.client.revokeKey({ name, key: source.honest.key });
      for (const { key } of await bulkDevices(source.client, name, 2))
        await source.client.revokeKey({ name, key });
      await restoreText(fork.location, await backupOf(source.client), { saveReplaced: textOf });
      expect((await fork.client.getGroup({ name })).lists.privRl).toMatchObject({
        version: 5,
        count: 5,
      });
    });

    test("over a live store voids what a server writes meanwhile, and undoes a new import", async () => {
      const issuer = await overtaken("epid");
      const { client, location } = await open();
      const { publicKey, ca } = await issuer.client.getSnapshot({ name });
      await client.importGroup({ name, publicKey, ca });
      const backup = await backupOf(client);
      await client.removeGroup({ name });
      await client.importGroup({ name, publicKey, ca, basename: utf8("other") });
      const answer = await issuer.honest.answer(await client.createChallenge({ name }));
      let meanwhile: Promise<string>;
      async function saveReplaced() {
        meanwhile = codeOf(client.attest(answer));
        await sleep(300);
      }
      await restoreText(location, backup, { saveReplaced });
      expect(["challenge-spent", "restore-pending"]).toContain(await meanwhile);
      expect((await client.recoverGroup({ name, floor: 9 })).lists).toEqual({});
      expect(await issuer.honest.status(client)).toBe("valid");
    });

    test("needs a floor for a bare DAA list, which does not show its version", async () => {
      const issuer = await overtaken("daa");
      const source = await open();
      const { publicKey, ca, basename, privRl } = await issuer.client.getSnapshot({ name });
      await source.client.importGroup({ name, publicKey, ca, basename, privRl });
      const { client } = await restored({ ...source, backup: await backupOf(source.client) });
      await source.client.revokePseudonym({
        name,
        pseudonym: (await issuer.honest.attest()).pseudonym,
      });
      const latest = await latestLists(source.client, name);
      expect((await refusal(client.recoverGroup(latest))).message).toContain("bare file");
      expect((await client.recoverGroup({ ...latest, floor: 0 })).lists.verifierRl.version).toBe(1);
      expect((await client.recoverGroup({ ...latest, floor: 7 })).lists).toMatchObject({
        privRl: { version: 2 },
        verifierRl: { version: 8, count: 1 },
      });
    });

    test("holds a new EPID group too, until the CA's GroupRL is recovered", async () => {
      const { client } = await restored(await overtaken("daa"));
      await client.recoverGroup({ name, floor: 9 });
      expect((await client.createGroup({ name: "new" })).status).toBe("held");
      expect((await client.recoverGroup({ name: "new", floor: 9 })).lists).toMatchObject({
        groupRl: { version: 10 },
      });
    });

    test("over a live store saves it first, and takes no list back", async () => {
      const { client, location, backup, honest, late } = await overtaken("epid");
      await client.createGroup({ name: "later" });
      const answer = await honest.answer(await client.createChallenge({ name }));
      expect(await honest.status()).toBe("valid");
      await client.disableGroup({ name });
      const before = await dump(location);
      expect(await codeOf(restoreText(location, backup))).toBe("store-not-empty");
      const failing = { saveReplaced: () => Promise.reject(new Error("no room")) };
      await expect(restoreText(location, backup, failing)).rejects.toThrow("no room");
      expect(await dump(location)).toEqual(before);

      let saved: string;
      const saveReplaced = async (pieces) => {
        saved = await textOf(pieces);
      };
      await restoreText(location, backup, { saveReplaced });
      expect(await codeOf(client.attest(answer))).toBe("restore-pending");
      expect(await codeOf(client.getGroup({ name: "later" }))).toBe("not-found");
      expect((await client.recoverGroup({ name, floor: 2 })).status).toBe("disabled");
      await client.enableGroup({ name });
      expect(await codeOf(client.attest(answer))).toBe("challenge-spent");
      expect([await honest.status(), await late.status()]).toEqual(["valid", "revoked-key"]);
      expect((await restoreText(location, saved, { saveReplaced })).heldGroups).toEqual([
        "later",
        name,
      ]);
    });

    test("reaches a server that was started on an empty store", async () => {
      const source = await overtaken("daa");
      const location = { ...(await newLocation()), masterKey: masterKeyOf(source.location) };
      const { client } = await open({ location });
      await restoreText(location, source.backup);
      await client.recoverGroup(await latestLists(source.client, name));
      expect(await (await enrolDevice(client, name)).status()).toBe("valid");
    });
  });
}
