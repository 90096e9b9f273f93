import { everyItem } from "@anonattest/client";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { group as outsideGroup } from "../../../../tests/support/vectors.ts";
import { Store } from "../../src/store/store.ts";
import {
  bulkDevices,
  CURVES,
  codeOf,
  deviceWith,
  enrolDevice,
  KINDS,
  newToken,
  refusal,
  requestJoin,
  SCHEMES,
  utf8,
} from "../support/devices.ts";
import { runSql } from "../support/store.ts";

const filesOf = ({ publicKey, ca, privRl, sigRl, groupRl }) => ({
  publicKey,
  ca,
  privRl,
  sigRl,
  groupRl,
});

export function groupsSuite({ open }) {
  test("a listing leaves out a group that is removed while it is made", async () => {
    const { client } = await open();
    await client.createGroup({ name: "own" });
    await client.importGroup({ name: "gone", publicKey: outsideGroup });
    const stamp = vi.spyOn(Store.prototype, "stamp").mockImplementationOnce(async function () {
      stamp.mockRestore();
      await client.removeGroup({ name: "gone" });
      return this.stamp();
    });
    expect((await client.listGroups()).items).toMatchObject([{ name: "own" }]);
  });

  describe("groups", () => {
    let here: Awaited<ReturnType<typeof open>>;
    let outside: typeof here.client;
    beforeAll(async () => {
      here = await open();
      outside = (await open()).client;
    });

    test("are made with empty lists, and listed by name a page at a time", async () => {
      const { client } = await open();
      expect(await client.createGroup({ name: "b", hash: "sha512" })).toMatchObject({
        ...{ scheme: "epid", hash: "sha512", status: "active", imported: false, members: 0 },
        lists: { privRl: { version: 0, count: 0 }, sigRl: { version: 0 }, groupRl: { version: 0 } },
      });
      const pseudonymous = await client.createGroup({
        name: "c",
        scheme: "daa",
        basename: utf8("x"),
      });
      expect(Object.keys(pseudonymous.lists)).toEqual(["privRl", "verifierRl"]);
      await client.createGroup({ name: "a" });
      expect(await codeOf(client.createGroup({ name: "A", scheme: "daa" }))).toBe("group-exists");

      expect(await client.listGroups({ limit: 2 })).toMatchObject({ items: [{}, {}], next: "b" });
      const names = [];
      for await (const { name } of everyItem(client.listGroups, { limit: 1 })) names.push(name);
      expect(names).toEqual(["a", "b", "c"]);
      expect(await (await enrolDevice(client, "b")).status()).toBe("valid");
    });

    test.each([
      [{ name: "../x" }, /name must have 1 to 64/],
      [{ name: "x", scheme: "rsa" }, /scheme is not one of epid, daa/],
      [{ name: "x", scheme: "daa", hash: "sha512" }, /DAA has only sha256/],
      [{ name: "x", curve: "bn254" }, /curve is not one of fp256bn, bls12-381/],
      [{ name: "x", curve: "bls12-381", hash: "sha512" }, /BLS12-381 has only sha256/],
      [{ name: "x", basename: utf8("") }, /basename is empty/],
      [{ name: "x", basename: new Uint8Array(125) }, /basename has more than 124 bytes/],
      [{ name: "x", basname: "slip" }, /no field "basname"/],
      [{}, /name is missing/],
    ])("refuse %j", async (input, message) => {
      expect(await refusal(here.client.createGroup(input))).toMatchObject({
        status: 400,
        message: expect.stringMatching(message),
      });
      expect(await codeOf(here.client.getGroup({ name: "x" }))).toBe("not-found");
    });

    test("publish their files under Intel's names, each with an ETag", async () => {
      const { client, fetch, url } = here;
      const name = "published";
      await client.createGroup({ name });
      const get = (path, etag) =>
        fetch(`${url}/v1/groups/${name}/${path}`, { headers: etag && { "if-none-match": etag } });
      const paths = ["key", "lists", "files/privrl.bin", "files/sigrl.bin", "files/pubkey.bin"];
      const tags = await Promise.all(
        paths.map(async (path) => (await get(path)).headers.get("etag")),
      );
      const statuses = () =>
        Promise.all(paths.map(async (path, i) => (await get(path, tags[i])).status));

      const [{ key }] = await bulkDevices(client, name, 1);
      expect(await statuses()).toEqual([304, 304, 304, 304, 304]);
      expect((await get("lists", `"other", W/${tags[1]}`)).status).toBe(304);
      await client.revokeKey({ name, key });
      expect(await statuses()).toEqual([200, 200, 200, 304, 304]);

      const snapshot = await client.getSnapshot({ name });
      expect(snapshot.versions).toEqual({ privRl: 1, sigRl: 0, groupRl: 0 });
      expect(await (await get("files/privrl.bin")).bytes()).toEqual(snapshot.privRl);
      expect((await refusal(client.getFile({ name, file: "verifierrl.bin" }))).hint).toBe(
        "it has cacert.bin, pubkey.bin, privrl.bin, sigrl.bin, grprl.bin",
      );
    });

    test("warn of a slow SigRL, and have a successor that needs fresh tokens", async () => {
      const { client } = here;
      const name = "crowded";
      await client.createGroup({ name, hash: "sha384", basename: utf8("shop") });
      const [device] = await bulkDevices(client, name, 1);
      const warnings = [];
      while (warnings.length < 20) {
        const evidence = { signature: await device.sign(""), message: utf8("") };
        warnings.push((await client.revokeSignature({ name, ...evidence })).warnings);
      }
      expect(warnings[18]).toEqual([]);
      expect(warnings[19][0]).toMatch(/20 entries.*slow.*6 times.*group rollover crowded/);

      const oldToken = await newToken(client, name);
      expect(await client.createSuccessor({ name })).toMatchObject({
        ...{ name: "crowded-2", hash: "sha384", basename: utf8("shop"), members: 0 },
        lists: { sigRl: { count: 0 } },
      });
      expect((await client.getGroupKey({ name })).successor).toBe("crowded-2");
      expect((await client.getGroup({ name })).warnings[0]).toContain("its successor, crowded-2");
      const { request } = await requestJoin(client, "crowded-2", oldToken);
      expect(await codeOf(client.enrol({ name: "crowded-2", token: oldToken, request }))).toBe(
        "token-unknown",
      );
      expect(await codeOf(client.createSuccessor({ name }))).toBe("group-exists");
      expect((await client.createSuccessor({ name: "crowded-2" })).name).toBe("crowded-3");
    });

    test("imported, cannot take the id of a group with other keys", async () => {
      const { client } = here;
      const bare = (await epid.createIssuer()).group;
      const rival = (await epid.createIssuer()).group.slice();
      rival.set(bare.subarray(0, 16));
      await client.importGroup({ name: "first-with-id", publicKey: bare });
      expect(await refusal(client.importGroup({ name: "rival", publicKey: rival }))).toMatchObject({
        code: "group-exists",
        message: expect.stringContaining("first-with-id has the same id, in another file"),
      });
    });

    test.each(KINDS)("imported, of %s on %s, only verify", async (scheme, curve) => {
      const { client } = here;
      const name = `imported-${scheme}-${curve}`;
      const basename = utf8("ours");
      await outside.createGroup({ name, scheme, curve });
      const { keys } = await outside.issueKeys({ name, count: 3 });
      const first = filesOf(await outside.getSnapshot({ name }));
      expect(await client.importGroup({ name, basename, ...first })).toMatchObject({
        scheme,
        curve,
        imported: true,
      });
      expect((await refusal(client.importGroup({ name: "again", ...first }))).message).toContain(
        name,
      );
      const [honest, leaked, named] = await Promise.all(
        keys.map((key) => deviceWith(client, name, key)),
      );
      expect(await leaked.status()).toBe("valid");

      for (const call of [
        () => client.createTokens({ name }),
        () => client.issueKeys({ name, count: 1 }),
        () => client.revokeKey({ name, key: leaked.key }),
        () => client.createSuccessor({ name }),
      ]) {
        expect(await codeOf(call())).toBe("not-applicable");
      }

      await outside.revokeKey({ name, key: leaked.key });
      const { privRl } = await outside.getSnapshot({ name });
      // Where the lists are made, only revoking and lifting may change them.
      expect(await codeOf(outside.updateLists({ name, privRl }))).toBe("not-applicable");
      await client.updateLists({ name, privRl });
      await client.updateLists({ name, privRl });
      expect((await client.listAudit({ name, action: "group.update" })).items).toHaveLength(1);
      expect(await leaked.status()).toBe("revoked-key");
      expect(await refusal(client.updateLists({ name, privRl: first.privRl }))).toMatchObject({
        input: "privRl",
        verdict: { status: "list-mismatch", reason: "list-older" },
      });

      await client.revokePseudonym({ name, attestation: (await named.attest()).id });
      expect(await named.status()).toBe("revoked-pseudonym");
      expect((await honest.attest()).checkedLists).toMatchObject({ privRl: 1, verifierRl: 1 });
      await client.lift({ name, list: "verifierRl", pseudonym: (await named.attest()).pseudonym });
      expect(await named.attest()).toMatchObject({
        status: "valid",
        checkedLists: { verifierRl: 2 },
      });
    });

    test.each(SCHEMES)(
      "imported, of %s, keep their own pseudonyms beside the issuer's",
      async (scheme) => {
        const { client } = here;
        const name = `merged-${scheme}`;
        const basename = utf8("shop");
        await outside.createGroup({ name, scheme, basename });
        const devices = await bulkDevices(outside, name, 4);
        const pseudonyms = await Promise.all(
          devices.map(async (device) => (await device.attest()).pseudonym),
        );
        const issuersFiles = async () => {
          const snapshot = await outside.getSnapshot({ name });
          return { ...filesOf(snapshot), verifierRl: snapshot.verifierRl };
        };
        const statuses = () => Promise.all(devices.map((device) => device.status(client)));
        await outside.revokePseudonym({ name, pseudonym: pseudonyms[0] });
        await client.importGroup({ name, basename, ...(await issuersFiles()) });
        expect(await devices[1].status(client)).toBe("valid");
        await client.revokePseudonym({ name, pseudonym: pseudonyms[1] });
        expect(await devices[1].status(client)).toBe("revoked-pseudonym");

        await outside.revokePseudonym({ name, pseudonym: pseudonyms[2] });
        const { verifierRl } = await issuersFiles();
        for (const _ of [1, 2]) {
          const { lists } = await client.updateLists({ name, verifierRl });
          expect(lists.verifierRl).toMatchObject({ version: 3, count: 3 });
        }
        expect(await statuses()).toEqual([...Array(3).fill("revoked-pseudonym"), "valid"]);

        await client.removeGroup({ name });
        expect(
          (await client.listAttestations()).items.filter(({ group }) => group === name),
        ).toEqual([]);
        await client.importGroup({ name, ...filesOf(await outside.getSnapshot({ name })) });
        expect(await statuses()).toEqual(Array(4).fill("valid"));
        expect(await codeOf(outside.removeGroup({ name }))).toBe("not-applicable");
      },
    );

    test("imported under one CA share its GroupRL, and a copy that is behind does not undo it", async () => {
      const { client } = here;
      for (const name of ["first", "second"]) await outside.createGroup({ name });
      const behind = filesOf(await outside.getSnapshot({ name: "second" }));
      await outside.revokeGroup({ name: "second" });
      await client.importGroup({
        name: "first",
        ...filesOf(await outside.getSnapshot({ name: "first" })),
      });
      expect((await client.importGroup({ name: "second", ...behind })).status).toBe("revoked");
      await client.removeGroup({ name: "first" });
      expect((await client.getGroup({ name: "second" })).status).toBe("revoked");
    });

    test("take no list that was checked for an earlier import under their name", async () => {
      const { client, location } = here;
      const name = "replaced";
      await outside.createGroup({ name });
      const { privRl, ...files } = filesOf(await outside.getSnapshot({ name }));
      await client.importGroup({ name, ...files });
      await client.getGroup({ name });
      // With no audit entry, so that the request begins with the group as it was.
      await runSql(location, `update groups set created_at = 1 where name = '${name}'`);
      expect(await codeOf(client.updateLists({ name, privRl }))).toBe("overloaded");
    });

    test("are not imported with a file that their CA did not sign", async () => {
      const { client } = here;
      await outside.createGroup({ name: "forged" });
      const files = filesOf(await outside.getSnapshot({ name: "forged" }));
      const other = await epid.createCa();
      for (const [input, change] of [
        ["publicKey", { ca: other.certificate }],
        ["sigRl", { sigRl: other.sign("sigRl", files.sigRl) }],
      ]) {
        expect(
          await refusal(client.importGroup({ name: "forged", ...files, ...change })),
        ).toMatchObject({ input, verdict: { status: "untrusted" } });
      }
      expect(await codeOf(client.getGroup({ name: "forged" }))).toBe("not-found");
    });

    test.each(CURVES)("imported bare on %s have no CA, and lists numbered here", async (curve) => {
      const { client } = here;
      const name = `bare-${curve}`;
      const issuer = await daa.createIssuer({ curve });
      const key = issuer.issueKey();
      const list = await daa.createRevocationList({ kind: "privRl", group: issuer.group });
      const group = await client.importGroup({
        name,
        publicKey: issuer.group,
        privRl: list.toBytes(),
      });
      expect(group.warnings).toEqual([expect.stringContaining("no CA")]);
      const device = await deviceWith(client, name, key);
      expect(await device.attest()).toMatchObject({ status: "valid", authenticated: false });
      list.add({ key });
      await client.updateLists({ name, privRl: list.toBytes() });
      expect(await device.attest()).toMatchObject({
        status: "revoked-key",
        checkedLists: { privRl: 1 },
      });
    });
  });
}
