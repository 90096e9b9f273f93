import { everyItem } from "@anonattest/client";
import * as daa from "@anonattest/sdk/daa";
import { beforeAll, describe, expect, test } from "vitest";
import {
  bulkDevices,
  CURVES,
  codeOf,
  joined,
  KINDS,
  newToken,
  offlineVerifier,
  refusal,
  utf8,
} from "../support/devices.ts";
import { groupRequest, keyRequest, signatureRequest } from "../support/requests.ts";
import { dump, runSql } from "../support/store.ts";

const basename = utf8("shop.example");
const message = utf8("evidence");

export function revocationSuite({ open }) {
  describe("revocation", () => {
    let here: Awaited<ReturnType<typeof open>>;
    let client: typeof here.client;
    let made = 0;
    beforeAll(async () => {
      here = await open();
      client = here.client;
    });

    async function newGroup(count, scheme = "epid", curve = undefined) {
      const name = `group-${made++}`;
      const { id } = await client.createGroup({ name, scheme, curve, basename });
      return { name, id, devices: await bulkDevices(client, name, count) };
    }

    const versionsOf = async (name) => (await client.getGroupKey({ name })).versions;

    test.each(KINDS)("of %s on %s needs evidence that holds", async (scheme, curve) => {
      const { name, devices } = await newGroup(1, scheme, curve);
      const [stranger] = (await newGroup(1, scheme, curve)).devices;
      const before = await dump(here.location);
      const signature = await devices[0].sign(message, { basename });
      const damagedKey = devices[0].key.map((byte, index) => (index === 60 ? byte ^ 1 : byte));
      for (const call of [
        () => client.revokeKey({ name, key: stranger.key }),
        () => client.revokeKey({ name, key: damagedKey }),
        () => client.revokeKey({ name, key: new Uint8Array(32).fill(1) }),
        () => client.revokePseudonym({ name, signature, message: utf8("another") }),
        async () =>
          client.revokePseudonym({
            name,
            message,
            signature: await stranger.sign(message, { basename }),
          }),
        async () =>
          client.revokePseudonym({ name, message, signature: await devices[0].sign(message) }),
      ]) {
        expect(await codeOf(call())).toBe("rejected");
      }
      for (const input of [{}, { signature }, { signature, message, attestation: "x" }]) {
        expect(await codeOf(client.revokePseudonym({ name, ...input }))).toBe("bad-request");
      }
      expect(await dump(here.location)).toEqual(before);
    });

    test("takes a signature made against any SigRL, but no forgery", async () => {
      const { name, devices } = await newGroup(3);
      const stale = await devices[0].sign(message);
      await client.revokeSignature({ name, message, signature: await devices[1].sign(message) });
      expect((await client.revokeSignature({ name, message, signature: stale })).version).toBe(2);
      expect(
        await refusal(client.revokeSignature({ name, message: utf8("x"), signature: stale })),
      ).toMatchObject({
        input: "signature",
        verdict: { status: "invalid" },
      });
      const challenge = await client.createChallenge({ name });
      const forged = await client.attest({
        ...(await devices[2].answer(challenge)),
        payload: message,
      });
      expect(await codeOf(client.revokeSignature({ name, attestation: forged.id }))).toBe(
        "not-applicable",
      );
      const elsewhere = await (await newGroup(1)).devices[0].attest();
      expect(await codeOf(client.revokeSignature({ name, attestation: elsewhere.id }))).toBe(
        "bad-request",
      );
      expect(await devices[2].status()).toBe("valid");
    });

    test.each(KINDS)("refuses a mistyped pseudonym of %s on %s", async (scheme, curve) => {
      const code = scheme === "epid" ? "bad-request" : "rejected";
      const { name, devices } = await newGroup(1, scheme, curve);
      const { pseudonym } = await devices[0].attest();
      const mistyped = pseudonym.slice(0, -1) + (pseudonym.endsWith("0") ? "1" : "0");
      expect(await codeOf(client.revokePseudonym({ name, pseudonym: mistyped }))).toBe(code);
      expect((await client.revokePseudonym({ name, pseudonym })).count).toBe(1);
    });

    test("takes DAA's bare key with its credential, and a raw signature or one with a nonce", async () => {
      const { name, devices } = await newGroup(3, "daa");
      const { secrets } = await daa.inspectFile(devices[0].key, { showSecrets: true });
      const [key, credential] = [secrets.sk, secrets.credential].map((hex) =>
        Buffer.from(hex, "hex"),
      );
      await client.revokeKey({ name, key, credential });
      for (const [index, terms] of [{ raw: true }, { nonce: utf8("n") }].entries()) {
        const signature = await devices[index + 1].sign(message, { basename, ...terms });
        await client.revokePseudonym({ name, signature, message, ...terms });
      }
      expect(await Promise.all(devices.map((device) => device.status()))).toEqual([
        "revoked-key",
        "revoked-pseudonym",
        "revoked-pseudonym",
      ]);
    });

    test("is audited with its reason, and a repeat changes nothing", async () => {
      const { name, devices } = await newGroup(1);
      const signature = await devices[0].sign(message, { basename });
      const revokeAll = async (reason) => [
        await client.revokeKey({ name, reason, key: devices[0].key }),
        await client.revokeSignature({ name, reason, signature, message }),
        await client.revokePseudonym({ name, reason, signature, message }),
        await client.revokeGroup({ name, reason }),
      ];
      const reason = `Robert'); drop table audit;-- <b>é</b>`;
      const first = await revokeAll(reason);
      const before = await dump(here.location);
      expect(await revokeAll("again")).toEqual(
        first.map((change) => ({ ...change, changed: false })),
      );
      expect(await dump(here.location)).toEqual(before);

      expect((await client.listAudit({ name, action: "revoke" })).items.reverse()).toMatchObject(
        ["key", "signature", "pseudonym", "group"].map((subject, index) => {
          const { list, version, entries } = first[index];
          return {
            action: `revoke.${subject}`,
            actor: "admin",
            reason,
            details: { list, version, entries },
          };
        }),
      );
      expect((await client.listAudit({ name, action: "revo" })).items).toEqual([]);
    });

    test("publishes nothing if its audit entry cannot be written", async () => {
      const { name, devices } = await newGroup(1);
      await runSql(
        here.location,
        "insert into audit select revision + 1, 0, 'x', 'x', null, null, '{}' from store",
      );
      expect(await codeOf(client.revokeKey({ name, key: devices[0].key }))).toBe("internal");
      await runSql(here.location, "delete from audit where actor = 'x'");
      await newToken(client, name);
      expect((await versionsOf(name)).privRl).toBe(0);
      expect(await devices[0].status()).toBe("valid");
    });

    test("is lifted under a new version, unless it published a key", async () => {
      const { name, devices } = await newGroup(2);
      const [device, leaked] = devices;
      const signature = await device.sign(message, { basename });
      const [entry] = (await client.revokeSignature({ name, signature, message })).entries;
      await client.revokePseudonym({ name, signature, message });
      const { version } = await client.revokeGroup({ name });

      expect(await client.lift({ name, list: "groupRl" })).toMatchObject({ version: version + 1 });
      expect(await client.lift({ name, list: "sigRl", entry })).toMatchObject({
        version: 2,
        count: 0,
      });
      expect(await device.status()).toBe("revoked-pseudonym");
      await client.lift({ name, list: "verifierRl", signature, reason: "appeal" });
      expect(await device.status()).toBe("valid");
      expect(await client.lift({ name, list: "sigRl", entry })).toMatchObject({
        changed: false,
        version: 2,
      });
      expect(await codeOf(client.lift({ name, list: "sigRl", entry: "0".repeat(32) }))).toBe(
        "not-found",
      );
      expect((await client.revokeSignature({ name, signature, message })).version).toBe(3);

      const [keyEntry] = (await client.revokeKey({ name, key: leaked.key })).entries;
      expect(await codeOf(client.lift({ name, list: "privRl", entry: keyEntry }))).toBe(
        "not-applicable",
      );
    });

    test.each(CURVES)("on %s prunes just the SigRL entries that a key covers", async (curve) => {
      const { name, devices } = await newGroup(3, "epid", curve);
      const [leaked, traced, honest] = devices;
      const signatures = [
        await leaked.sign(message),
        await traced.sign(message),
        await leaked.sign(message, { basename }),
      ];
      for (const signature of signatures)
        await client.revokeSignature({ name, signature, message });
      expect((await client.pruneSigRl({ name })).changed).toBe(false);
      await client.revokeKey({ name, key: leaked.key });
      expect((await versionsOf(name)).sigRl).toBe(3);

      expect(await client.pruneSigRl({ name })).toMatchObject({
        changed: true,
        version: 4,
        count: 1,
      });
      expect((await client.pruneSigRl({ name })).changed).toBe(false);
      expect(
        (await client.revokeSignature({ name, signature: signatures[0], message })).changed,
      ).toBe(false);
      expect(await leaked.status()).toBe("revoked-key");
      expect((await refusal(traced.attest())).reason).toBe("member-listed");
      expect(await honest.status()).toBe("valid");
    });

    test("carries out Intel's request files, whole or not at all", async () => {
      const [one, other] = [await newGroup(4), await newGroup(1)];
      const apply = (request, terms) => client.applyRevocationRequest({ request, ...terms });
      const keys = keyRequest(one.devices[0].key, other.devices[0].key, one.devices[1].key);
      expect((await refusal(apply(keys, { name: one.name }))).message).toMatch(
        /^record 2: .*nothing was revoked/,
      );
      expect(await codeOf(apply(keys, { list: "sigRl" }))).toBe("bad-request");
      expect(await codeOf(apply(keys.subarray(0, -1)))).toBe("rejected");
      expect((await apply(keys)).changes).toMatchObject([
        { group: one.name, version: 1, count: 2 },
        { group: other.name, version: 1, count: 1 },
      ]);

      const withProof = await one.devices[3].sign(message);
      const sound = signatureRequest(one.id, await one.devices[2].sign(""), utf8(""));
      const forged = signatureRequest(one.id, withProof, utf8("another"));
      expect((await refusal(apply(joined(sound, forged)))).verdict.status).toBe("invalid");
      expect((await versionsOf(one.name)).sigRl).toBe(0);
      await apply(joined(sound, signatureRequest(one.id, withProof, message)));
      expect((await client.getGroup({ name: one.name })).lists.sigRl).toMatchObject({
        version: 1,
        count: 2,
      });

      expect(await codeOf(apply(groupRequest(one.id, "00".repeat(16))))).toBe("not-found");
      const tooMany = groupRequest(...Array(10_001).fill(one.id));
      expect((await refusal(apply(tooMany))).message).toContain("more than 10000 records");
      await apply(groupRequest(one.id, other.id));
      const signature = await other.devices[0].sign(message, { basename });
      expect((await offlineVerifier(client, other.name)).verify(signature, message).status).toBe(
        "revoked-group",
      );
      expect((await client.listAudit({ name: one.name, limit: 1 })).items[0].reason).toBe(
        "reason code 7",
      );
    });

    test("lists entries in pages, and searches them", async () => {
      const { name, devices } = await newGroup(3);
      for (const [index, { key }] of devices.entries()) {
        await client.revokeKey({ name, key, reason: ["Überall 100%", "lost", "überall"][index] });
      }
      const search = async (text) => {
        const indexes = [];
        const query = { name, list: "privRl", search: text, limit: 1 };
        for await (const { index } of everyItem(client.listEntries, query)) indexes.push(index);
        return indexes;
      };
      const { items } = await client.listEntries({ name, list: "privRl" });
      expect(items[1]).toMatchObject({
        entry: Buffer.from(devices[1].key.subarray(112)).toString("hex"),
        reason: "lost",
        version: 2,
      });
      expect(await search(undefined)).toEqual([0, 1, 2]);
      expect(await search("ÜBERALL")).toEqual([0, 2]);
      expect(await search("%")).toEqual([0]);
      expect(await search(items[1].id)).toEqual([1]);
      expect(await search(items[2].entry.slice(8, 24))).toEqual([2]);
    });

    test("from many callers at once gives each version once", async () => {
      const { name, devices } = await newGroup(12);
      const replica = (await open({ location: here.location })).client;
      const changes = await Promise.all(
        devices.map(({ key }, index) => [client, replica][index % 2].revokeKey({ name, key })),
      );
      expect(new Set(changes.map(({ version }) => version)).size).toBe(12);
      expect((await client.getGroup({ name })).lists.privRl).toMatchObject({
        version: 12,
        count: 12,
      });
    });
  });
}
