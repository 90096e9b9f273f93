import { createHash } from "node:crypto";
import { everyItem } from "@anonattest/client";
import { createRemoteJWKSet, customFetch, decodeJwt, jwtVerify } from "jose";
import { beforeAll, describe, expect, test } from "vitest";
import { Ledger } from "../../src/attestation/ledger.ts";
import { skipSeconds, stopClock } from "../support/clock.ts";
import { bulkDevices, codeOf, refusal, SCHEMES, utf8 } from "../support/devices.ts";
import { runSql, storeHolds, withDatabase } from "../support/store.ts";

const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
const sized = (bytes) => Buffer.concat([Buffer.of(0, bytes.length), bytes]);

export function attestationSuite({ open }) {
  async function withGroup(options, group = {}) {
    const authority = await open(options);
    const name = "sensors";
    await authority.client.createGroup({ name, ...group });
    return { ...authority, name, devices: await bulkDevices(authority.client, name, 2) };
  }

  const keysOf = ({ url, fetch }) =>
    createRemoteJWKSet(new URL(`${url}/.well-known/jwks.json`), { [customFetch]: fetch });

  describe.each(SCHEMES)("attesting with %s", (scheme) => {
    let here: Awaited<ReturnType<typeof withGroup>>;
    let replica: Awaited<ReturnType<typeof open>>;
    beforeAll(async () => {
      here = await withGroup({}, { scheme });
      replica = await open({ location: here.location });
    });

    test("signs a message of fixed length that binds its terms", async () => {
      const { client, name } = here;
      const { id } = await client.getGroup({ name });
      const bound = await client.createChallenge({ name, audience: "shop", nonce: "n-1" });
      const terms = sha256(...[Buffer.from(id, "hex"), utf8("shop"), utf8("n-1")].map(sized));
      expect(Buffer.from(bound.message.subarray(0, 48))).toEqual(
        Buffer.concat([utf8("anonattest/att/1"), terms]),
      );
      const plain = await Promise.all([1, 2].map(() => client.createChallenge({ name })));
      expect([bound, ...plain].map(({ message }) => message.length)).toEqual([80, 80, 80]);
      expect(plain[0].message).not.toEqual(plain[1].message);
      expect("sigRl" in bound).toBe(scheme === "epid");
    });

    test("gives a JWT that jose checks against any replica's keys", async () => {
      const payload = utf8("21.5 °C");
      const { issuer } = await here.client.getStatus();
      const { token, id, checkedLists } = await here.devices[0].attest({
        audience: "shop",
        nonce: "n-1",
        payload,
      });
      const verified = await jwtVerify(token, keysOf(replica), { issuer, audience: "shop" });
      expect(verified.payload).toEqual({
        ...{ iss: issuer, aud: "shop", nonce: "n-1", jti: id, group: "sensors" },
        group_id: (await here.client.getGroup({ name: "sensors" })).id,
        iat: expect.any(Number),
        exp: verified.payload.iat + 300,
        payload_sha256: sha256(payload).toString("hex"),
        lists: checkedLists,
      });
    });

    test("has a subject under a basename, which is no part of the signature", async () => {
      const { client } = here;
      const name = "named";
      await client.createGroup({ name, scheme, basename: utf8("shop") });
      const [one, other] = await bulkDevices(client, name, 2);
      const results = [await one.attest(), await one.attest(), await other.attest()];
      const subjects = results.map(({ token }) => decodeJwt(token).sub);
      expect(subjects[1]).toBe(subjects[0]);
      expect(subjects[2]).not.toBe(subjects[0]);
      expect(results[0].pseudonym).not.toContain(subjects[0].slice(0, 16));
      expect((await client.listAttestations({ subject: subjects[0] })).items).toHaveLength(2);
    });

    test("spends a challenge once, whatever the verdict", async () => {
      const { client, name, devices } = here;
      const answer = await devices[0].answer(await client.createChallenge({ name }));
      const results = await Promise.allSettled(
        [client, client, replica.client, replica.client].map((to) => to.attest(answer)),
      );
      expect(results.map(({ value, reason }) => value?.status ?? reason.status).sort()).toEqual([
        409,
        409,
        409,
        "valid",
      ]);
      for (const [change, status] of [
        [{ payload: utf8("other") }, "invalid"],
        [{ signature: answer.signature }, "invalid"],
        [{ signature: utf8("junk") }, "malformed"],
      ]) {
        const sound = await devices[0].answer(await client.createChallenge({ name }));
        const verdict = await client.attest({ ...sound, ...change });
        expect([verdict.status, verdict.token]).toEqual([status, undefined]);
        expect(await client.getAttestation({ id: verdict.id })).not.toHaveProperty("signature");
        expect(await codeOf(replica.client.attest(sound))).toBe("challenge-spent");
      }
    });

    test("refuses a challenge that is late, made up, or another group's", async () => {
      const { client, name, devices } = here;
      await client.createGroup({ name: "other", scheme });
      const answer = await devices[0].answer(await client.createChallenge({ name }));
      expect(await codeOf(client.attest({ ...answer, name: "other" }))).toBe("not-found");
      expect(await codeOf(client.attest({ ...answer, challenge: "made up" }))).toBe("not-found");
      skipSeconds(300);
      expect(await codeOf(client.attest(answer))).toBe("challenge-expired");
    });

    test("meets a revocation on another replica at the next request", async () => {
      const { client, name, devices } = here;
      expect(await devices[1].status(replica.client)).toBe("valid");
      const answer = await devices[1].answer(await replica.client.createChallenge({ name }));
      await client.revokeKey({ name, key: devices[1].key });
      expect(await replica.client.attest(answer)).toMatchObject({
        status: "revoked-key",
        entry: 0,
      });
      expect(await devices[0].status(replica.client)).toBe("valid");
    });
  });

  describe("attesting", () => {
    test("keeps a signature for the set time, and no longer", async () => {
      const here = await withGroup({ settings: { retentionSeconds: 600 } });
      const { client, name, devices, location } = here;
      const answer = await devices[0].answer(
        await client.createChallenge({ name, audience: "shop" }),
        utf8("hi"),
      );
      const { id } = await client.attest(answer);
      const later = [(await devices[1].attest()).id, (await devices[1].attest()).id];
      const ids = [];
      for await (const item of everyItem(client.listAttestations, { name, limit: 2 }))
        ids.push(item.id);
      expect(ids).toEqual([id, ...later].sort().reverse());
      await client.createChallenge({ name });

      skipSeconds(500);
      await here.tidy();
      expect(await runSql(location, "select id from challenges")).toEqual([]);
      expect(await client.getAttestation({ id })).toMatchObject({
        ...{ group: name, status: "valid", audience: "shop" },
        ...{ signature: answer.signature, payload: utf8("hi") },
      });
      skipSeconds(100);
      expect(await codeOf(client.revokeSignature({ name, attestation: id }))).toBe("not-found");
      expect(await (await client.getBackup()).text()).not.toContain(id);
      expect(await storeHolds(location, answer.signature)).toBe(true);
      await here.tidy();
      expect(await storeHolds(location, answer.signature)).toBe(false);
    });

    test("keeps little of a long attestation, and few forgeries", async () => {
      const { client, name, devices } = await withGroup();
      await client.revokeSignature({ name, attestation: (await devices[1].attest()).id });
      const { id } = await devices[0].attest({ payload: new Uint8Array(4097) });
      const kept = await client.getAttestation({ id });
      expect([kept.signature.length, kept.payload]).toEqual([360, undefined]);
      expect((await client.revokeSignature({ name, attestation: id })).version).toBe(2);
      expect((await refusal(devices[0].attest())).reason).toBe("member-listed");

      const challenges = await Promise.all(
        Array.from({ length: 15 }, () => client.createChallenge({ name })),
      );
      stopClock();
      await Promise.all(
        challenges.map(({ id }) => client.attest({ name, challenge: id, signature: utf8("") })),
      );
      expect((await client.listAttestations({ status: "malformed" })).items).toHaveLength(10);
    });

    test("takes no answer once its group is disabled", async () => {
      const { client, name, devices } = await withGroup();
      const answer = await devices[0].answer(await client.createChallenge({ name }));
      await client.disableGroup({ name });
      expect(await codeOf(client.attest(answer))).toBe("group-disabled");
    });

    test("spends a challenge once among answers that share a commit", async () => {
      const { client, name, location } = await withGroup();
      const { id } = await client.createChallenge({ name });
      const verdict = { group_id: (await client.getGroup({ name })).id, status: "valid", at: 0 };
      const spent = await withDatabase(location, ({ sql }) => {
        const ledger = new Ledger(sql, 1);
        // The first call goes alone, and the others wait for it together.
        return Promise.all(["unknown", id, id].map((one) => ledger.spend(one, verdict)));
      });
      expect(spent).toEqual([false, true, false]);
    });

    test("stores nothing with a retention of 0", async () => {
      const { devices, location } = await withGroup({ settings: { retentionSeconds: 0 } });
      expect(await devices[0].status()).toBe("valid");
      expect(await runSql(location, "select id from attestations")).toEqual([]);
    });

    test("bounds the outstanding challenges of all replicas", async () => {
      const settings = { maxChallenges: 3 };
      const { client, name, devices, location } = await withGroup({ settings });
      const results = await Promise.allSettled(
        [1, 2, 3, 4, 5].map(() => client.createChallenge({ name })),
      );
      expect(results.filter(({ value }) => value)).toHaveLength(3);
      const replica = (await open({ location, settings })).client;
      expect(await refusal(replica.createChallenge({ name }))).toMatchObject({
        status: 503,
        retryAfter: 5,
      });
      await client.attest(await devices[0].answer(results.find(({ value }) => value).value));
      await client.createChallenge({ name });
      expect(await codeOf(client.createChallenge({ name }))).toBe("overloaded");
      skipSeconds(301);
      await expect.poll(() => client.createChallenge({ name })).toHaveProperty("id");
    });

    test("answers 503 when the pool is full, and leaves the challenge unspent", async () => {
      const { client, name, devices } = await withGroup({ settings: { workers: 1, maxQueue: 1 } });
      const answers = [];
      while (answers.length < 6)
        answers.push(await devices[0].answer(await client.createChallenge({ name })));
      const results = await Promise.allSettled(answers.map((answer) => client.attest(answer)));
      const index = results.findIndex(({ reason }) => reason);
      expect(results[index].reason).toMatchObject({ status: 503, retryAfter: 1 });
      expect((await client.attest(answers[index])).status).toBe("valid");
    });

    test("keeps a retired JWT key published until its tokens have expired", async () => {
      const here = await withGroup({ settings: { issuer: "https://attest.example" } });
      const { client, devices } = here;
      const before = (await devices[0].attest()).token;
      const { kid } = await client.rotateJwtKey();
      const options = { issuer: "https://attest.example" };
      const after = await jwtVerify((await devices[0].attest()).token, keysOf(here), options);
      expect(after.protectedHeader).toEqual({ alg: "ES256", typ: "JWT", kid });
      expect((await jwtVerify(before, keysOf(here), options)).protectedHeader.kid).not.toBe(kid);
      skipSeconds(3600);
      const { keys } = await client.getJwks();
      expect(keys).toMatchObject([{ kid }]);
      expect(Object.keys(keys[0]).sort()).toEqual(["alg", "crv", "kid", "kty", "use", "x", "y"]);
    });
  });
}
