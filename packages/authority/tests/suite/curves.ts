// What keeps the curves apart in one store.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, test } from "vitest";
import { backupOf, latestLists, restoreText } from "../support/backups.ts";
import { certifyEndorsementKey, makeCa } from "../support/certificates.ts";
import {
  BOTH_CURVES,
  bulkDevices,
  CURVES,
  codeOf,
  deviceWith,
  KINDS,
  newToken,
  otherThan,
  refusal,
  requestJoin,
  utf8,
} from "../support/devices.ts";
import { masterKeyOf, withDatabase } from "../support/store.ts";

const BLS = "bls12-381";
const basename = utf8("shop.example");
const message = utf8("evidence");

const groupRlOf = async (client, name) => (await client.getGroup({ name })).lists.groupRl;

export function curvesSuite({ open, newLocation }) {
  describe("a store with both curves", () => {
    let client: Awaited<ReturnType<typeof open>>["client"];
    let verifying: typeof client;
    let location: object;
    beforeAll(async () => {
      [{ client, location }, { client: verifying }] = [await open(), await open()];
      for (const [scheme, curve] of KINDS)
        await client.createGroup({ name: `${scheme}-${curve}`, scheme, curve, basename });
    });

    async function newChip(curve) {
      const { publicKey: group, ca } = await client.getGroupKey({ name: `daa-${curve}` });
      const signer = await daa.createSoftwareSigner({ issuerName: "tests", curve });
      const host = await daa.createHost({ group, ca, signer });
      const hello = await host.hello();
      return { signer, host, hello, key: await daa.endorsementKeyOf(hello) };
    }

    test.each(KINDS)("names both when %s on %s is given the other's", async (scheme, curve) => {
      const [name, otherName] = [curve, otherThan(curve)].map((one) => `${scheme}-${one}`);
      const [stranger] = await bulkDevices(client, otherName, 1);
      const signature = await stranger.sign(message, { basename });
      const { pseudonym } = await stranger.attest();
      const token = await newToken(client, name);
      const { request } = await requestJoin(client, otherName, token);
      const { publicKey, ca } = await client.getGroupKey({ name });
      const { name: _, ...lists } = await latestLists(client, otherName);
      const calls = [
        () => client.revokeKey({ name, key: stranger.key }),
        () => client.revokePseudonym({ name, signature, message }),
        () => client.revokePseudonym({ name, pseudonym }),
        () => client.lift({ name, list: "verifierRl", signature }),
        () => client.lift({ name, list: "verifierRl", pseudonym }),
        () => client.enrol({ name, token, request }),
        scheme === "epid"
          ? () => client.revokeSignature({ name, signature, message })
          : async () =>
              client.beginJoin({ name, token, hello: (await newChip(otherThan(curve))).hello }),
      ];
      for (const [kind, file] of Object.entries(lists).filter(([, file]) => file)) {
        calls.push(() => verifying.importGroup({ name, publicKey, ca, basename, [kind]: file }));
      }
      for (const call of calls) {
        expect((await refusal(call())).message, String(call)).toMatch(BOTH_CURVES);
      }
      const { id: challenge } = await client.createChallenge({ name });
      expect(await client.attest({ name, challenge, signature })).toMatchObject({
        status: "malformed",
        explanation: expect.stringMatching(BOTH_CURVES),
      });
    });

    test.each(["split", "compressed"])("issues no %s key on BLS12-381", async (form) => {
      const order = { name: `epid-${BLS}`, count: 1, [form]: true };
      expect(await refusal(client.issueKeys(order))).toMatchObject({
        code: "bad-request",
        input: form,
        message: `EPID on BLS12-381 has no ${form} keys`,
      });
    });

    test("admits a chip on BLS12-381 by its endorsement key, or by its certificate", async () => {
      const name = `daa-${BLS}`;
      const [listed, certified, maker] = [await newChip(BLS), await newChip(BLS), makeCa("Maker")];
      const certificates = [certifyEndorsementKey(maker, certified.key)];
      await client.allowEndorsements({ name, roots: [maker.certificate] });
      expect(await codeOf(client.beginJoin({ name, hello: listed.hello, certificates }))).toBe(
        "endorsement-refused",
      );
      await client.allowEndorsements({ name, fingerprints: [listed.key.fingerprint] });
      for (const { signer, host, hello } of [listed, certified]) {
        const { challenge } = await client.beginJoin({ name, hello, certificates });
        const request = await host.respond(challenge);
        await host.accept((await client.enrol({ name, request })).credential);
        expect(await (await deviceWith(client, name, signer.exportKey())).status()).toBe("valid");
      }
    });

    test("edits a list without validating again the points that it has", async () => {
      const name = "long";
      await client.createGroup({ name, curve: BLS, basename });
      const [first, second] = await bulkDevices(client, name, 2);
      const revoke = async (device) =>
        client.revokePseudonym({
          name,
          message,
          signature: await device.sign(message, { basename }),
        });
      await revoke(first);
      const { id, verifierRl } = await client.getSnapshot({ name });
      const spoilt = { file: verifierRl.fill(0xff, -48), digest: "another" };
      await withDatabase(location, ({ sql }) =>
        sql
          .updateTable("lists")
          .set(spoilt)
          .where((row) => row.and({ owner: id, kind: "verifierRl" }))
          .execute(),
      );
      expect(await revoke(second)).toMatchObject({ version: 2, count: 2 });
    });

    test("keeps no proof of a signature on BLS12-381, which is still evidence", async () => {
      const name = "kept";
      await client.createGroup({ name, curve: BLS });
      const [{ key }, other] = await bulkDevices(client, name, 2);
      const { publicKey: group } = await client.getGroupKey({ name });
      const ownList = await epid.createRevocationList({ kind: "sigRl", group });
      ownList.add([{ signature: await other.sign("a") }, { signature: await other.sign("b") }]);
      const member = await epid.createMember({ group, key, sigRl: ownList.toBytes() });
      const { id: challenge, message } = await client.createChallenge({ name });
      const { id, status } = await client.attest({
        name,
        challenge,
        signature: member.sign(message),
      });
      expect(status).toBe("list-mismatch");

      const [row] = await withDatabase(location, ({ sql }) =>
        sql.selectFrom("attestations").select("signature").where("id", "=", id).execute(),
      );
      expect(row.signature).toHaveLength(324);
      const { signature } = await client.getAttestation({ id });
      expect(await client.revokeSignature({ name, signature, message })).toMatchObject({
        count: 1,
      });
      expect((await client.revokeSignature({ name, attestation: id })).changed).toBe(false);
    });

    test("has a GroupRL for each, which a successor and an import keep to", async () => {
      const [fp, bls] = CURVES.map((curve) => `epid-${curve}`);
      await client.revokeGroup({ name: bls });
      expect(await client.createSuccessor({ name: bls })).toMatchObject({
        curve: BLS,
        status: "active",
        lists: { groupRl: { version: 1, count: 1 } },
      });
      expect(await groupRlOf(client, fp)).toMatchObject({ version: 0, count: 0 });
      const statuses = [];
      for (const name of [bls, fp]) {
        const { publicKey, ca, groupRl } = await client.getSnapshot({ name });
        statuses.push((await verifying.importGroup({ name, publicKey, ca, groupRl })).status);
      }
      expect(statuses).toEqual(["revoked", "active"]);
    });
  });

  describe("a restore from before the first group on BLS12-381", () => {
    async function lostGroup() {
      const { client, location } = await open();
      const backup = await backupOf(client);
      await client.createGroup({ name: "lost", curve: BLS });
      await client.revokeGroup({ name: "lost" });
      const target = { ...(await newLocation()), masterKey: masterKeyOf(location) };
      await restoreText(target, backup);
      const { publicKey, ca, groupRl } = await client.getSnapshot({ name: "lost" });
      return { client: (await open({ location: target })).client, publicKey, ca, groupRl };
    }

    test("holds the next, so that its GroupRL cannot go back", async () => {
      const { client, groupRl } = await lostGroup();
      expect((await client.createGroup({ name: "next", curve: BLS })).status).toBe("held");
      expect(await codeOf(client.getSnapshot({ name: "next" }))).toBe("restore-pending");
      expect((await client.recoverGroup({ name: "next", groupRl })).status).toBe("active");
      expect(await client.revokeGroup({ name: "next" })).toMatchObject({ version: 2, count: 2 });
      expect((await client.createGroup({ name: "other" })).status).toBe("held");
    });

    test("takes the CA's own GroupRL back with an import of the lost group", async () => {
      const { client, ...files } = await lostGroup();
      await client.importGroup({ name: "lost", ...files });
      await client.removeGroup({ name: "lost" });
      await client.createGroup({ name: "next", curve: BLS });
      expect(await groupRlOf(client, "next")).toMatchObject({ version: 1, count: 1 });
    });
  });
}
