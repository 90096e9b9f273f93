import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, test } from "vitest";
import { certifyEndorsementKey, makeCa, toPem } from "../support/certificates.ts";
import { skipSeconds } from "../support/clock.ts";
import {
  codeOf,
  deviceWith,
  joined,
  newToken,
  refusal,
  requestJoin,
  SCHEMES,
  utf8,
} from "../support/devices.ts";
import { runSql, storeHolds } from "../support/store.ts";

const outcomesOf = async (calls) =>
  (await Promise.allSettled(calls)).map(({ reason }) => reason?.code ?? "admitted").sort();

export function enrolmentSuite({ open }) {
  let here: Awaited<ReturnType<typeof open>>;
  let client: typeof here.client;
  let replica: typeof client;

  async function start() {
    here = await open();
    client = here.client;
    replica = (await open({ location: here.location })).client;
  }

  describe.each(SCHEMES)("a token of %s", (scheme) => {
    const name = scheme;
    beforeAll(async () => {
      await start();
      await client.createGroup({ name, scheme });
    });

    test("gives the same request its stored reply, and refuses any other", async () => {
      const token = await newToken(client, name, { lifetimeSeconds: 60 });
      const [{ request }, other] = [
        await requestJoin(client, name, token),
        await requestJoin(client, name, token),
      ];
      const { credential } = await client.enrol({ name, token, request });
      expect(await codeOf(replica.enrol({ name, token, request: other.request }))).toBe(
        "token-spent",
      );
      skipSeconds(61);
      expect(await replica.enrol({ name, token: token.toUpperCase(), request })).toEqual({
        credential,
      });
      expect(await codeOf(client.enrol({ name, request }))).toBe("bad-request");
      const fresh = await newToken(client, name);
      expect(await codeOf(client.enrol({ name, token: fresh, request }))).toBe("rejected");
      expect((await client.getGroup({ name })).members).toBe(1);

      for (const secret of [Buffer.from(token, "hex"), credential, request.subarray(0, 64)]) {
        expect(await storeHolds(here.location, secret)).toBe(false);
      }
      expect(await storeHolds(here.location, (await client.getGroupKey({ name })).ca)).toBe(true);
    });

    test("admits nobody to a group that is revoked or disabled", async () => {
      const name = "closing";
      await client.createGroup({ name, scheme });
      const token = await newToken(client, name);
      const { request } = await requestJoin(client, name, token);
      await client.disableGroup({ name });
      expect(await codeOf(replica.enrol({ name, token, request }))).toBe("group-disabled");
      if (scheme === "daa") return; // it has no GroupRL
      await client.enableGroup({ name });
      await client.revokeGroup({ name });
      expect(await codeOf(replica.enrol({ name, token, request }))).toBe("group-revoked");
    });

    test("is not spent by a request that does not hold", async () => {
      const token = await newToken(client, name);
      const { request, finish } = await requestJoin(client, name, token);
      const damaged = request.map((byte, index) => (index === 100 ? byte ^ 1 : byte));
      for (const wrong of [damaged, request.subarray(1), new Uint8Array(0)]) {
        expect(await refusal(client.enrol({ name, token, request: wrong }))).toMatchObject({
          code: "rejected",
          input: "request",
        });
      }
      const key = finish((await client.enrol({ name, token, request })).credential);
      expect(await (await deviceWith(client, name, key)).status()).toBe("valid");
    });

    test("admits nobody once it has expired or been voided", async () => {
      const { tokens } = await client.createTokens({
        name,
        count: 2,
        lifetimeSeconds: 60,
        label: "batch 7",
      });
      const attempt = async ({ token }) =>
        refusal(
          client.enrol({ name, token, request: (await requestJoin(client, name, token)).request }),
        );
      await client.voidToken({ name, id: tokens[0].id });
      expect((await attempt(tokens[0])).message).toBe("the token was voided");
      skipSeconds(60);
      expect((await attempt(tokens[1])).message).toMatch(/^the token expired at/);
      expect((await attempt({ token: "00".repeat(32) })).code).toBe("token-unknown");
      const listed = (await client.listTokens({ name })).items.filter(
        ({ label }) => label === "batch 7",
      );
      expect(listed.map(({ status }) => status).sort()).toEqual(["expired", "void"]);
    });

    test("cannot be voided once it is used, which would not shut its device out", async () => {
      const [{ id, token }] = (await client.createTokens({ name })).tokens;
      await client.enrol({
        name,
        token,
        request: (await requestJoin(client, name, token)).request,
      });
      expect(await codeOf(client.voidToken({ name, id }))).toBe("token-spent");
    });

    test("admits one of several requests that come at once", async () => {
      const token = await newToken(client, name);
      const joins = await Promise.all([1, 2, 3, 4].map(() => requestJoin(client, name, token)));
      const calls = joins.map(({ request }, i) =>
        [client, replica][i % 2].enrol({ name, token, request }),
      );
      expect(await outcomesOf(calls)).toEqual(["admitted", ...Array(3).fill("token-spent")]);
    });
  });

  describe("bulk keys", () => {
    beforeAll(start);

    test("come with a warning, are counted, and are not kept", async () => {
      const name = "bulk";
      await client.createGroup({ name });
      const { keys, warnings } = await client.issueKeys({ name, count: 2, compressed: true });
      expect(keys.map(({ length }) => length)).toEqual([80, 80]);
      expect(warnings[0]).toContain("the issuer knows these keys");
      expect(await storeHolds(here.location, keys[0].subarray(48))).toBe(false);
      expect(
        await codeOf(client.issueKeys({ name, count: 1, split: true, compressed: true })),
      ).toBe("bad-request");
      expect((await client.getGroup({ name })).members).toBe(2);
    });

    test("are not the only way to a split key: a token admits one too", async () => {
      const name = "split";
      await client.createGroup({ name });
      const token = await newToken(client, name);
      const { publicKey: group, ca } = await client.getGroupKey({ name });
      const join = await epid.createJoin({ group, ca, split: true });
      const request = join.createRequest(Buffer.from(token, "hex"));
      const key = join.finish((await client.enrol({ name, token, request })).credential);
      expect(await (await deviceWith(client, name, key)).status()).toBe("valid");
      expect(await codeOf(client.beginJoin({ name, token, hello: request }))).toBe(
        "not-applicable",
      );
    });
  });

  test("a bare request of DAA admits no key that is revoked", async () => {
    await start();
    const name = "leaky";
    await client.createGroup({ name, scheme: "daa" });
    const { publicKey: group, ca } = await client.getGroupKey({ name });
    const join = await daa.createJoin({ group, ca });
    const [first, second] = [await newToken(client, name), await newToken(client, name)].map(
      (token) => ({ name, token, request: join.createRequest(token) }),
    );
    await client.revokeKey({ name, key: join.finish((await client.enrol(first)).credential) });
    expect((await refusal(client.enrol(second))).verdict.reason).toBe("key-listed");
  });

  describe("a secure signer", () => {
    const name = "chips";
    beforeAll(async () => {
      await start();
      await client.createGroup({ name, scheme: "daa" });
    });

    /** `twin(counter)` is the same chip with another signing key. */
    async function newChip(secrets = {}) {
      const signer = await daa.createSoftwareSigner({ issuerName: "tests", ...secrets });
      const { publicKey: group, ca } = await client.getGroupKey({ name });
      const host = await daa.createHost({ group, ca, signer });
      const hello = await host.hello();
      const respond = async (terms) =>
        host.respond((await client.beginJoin({ name, hello, ...terms })).challenge);
      return {
        signer,
        host,
        hello,
        key: await daa.endorsementKeyOf(hello),
        respond,
        async join(terms) {
          const request = await respond(terms);
          await host.accept(
            (await replica.enrol({ name, request, token: terms?.token })).credential,
          );
          return request;
        },
        twin: (counter) =>
          newChip({
            seed: signer.exportSeed(),
            endorsementKey: signer.exportEndorsementKey(),
            counter,
          }),
      };
    }

    const allow = ({ key }, maxKeys) =>
      client.allowEndorsements({ name, fingerprints: [key.fingerprint], maxKeys });

    test("joins by the allow-list across replicas, with one key unless it is given more", async () => {
      const chip = await newChip();
      expect((await refusal(chip.join())).message).toContain(chip.key.fingerprint);
      await allow(chip);
      const request = await chip.join();
      expect(await (await deviceWith(client, name, chip.signer.exportKey())).status()).toBe(
        "valid",
      );
      expect(await client.enrol({ name, request })).toEqual(await replica.enrol({ name, request }));
      await chip.join();
      expect((await client.getGroup({ name })).members).toBe(1);
      expect(await codeOf((await chip.twin(1)).join())).toBe("endorsement-exhausted");
      await allow(chip, 2);
      await (await chip.twin(1)).join();
      expect(await codeOf((await chip.twin(2)).join())).toBe("endorsement-exhausted");
    });

    test("is not admitted on another chip's endorsement", async () => {
      await allow(await newChip());
      expect(await codeOf((await newChip()).respond())).toBe("endorsement-refused");
    });

    test("cannot collect identities by running joins side by side", async () => {
      const chip = await newChip();
      await allow(chip);
      const requests = [];
      for (const counter of [1, 2, 3]) requests.push(await (await chip.twin(counter)).respond());
      const calls = requests.map((request, i) => [client, replica][i % 2].enrol({ name, request }));
      expect(await outcomesOf(calls)).toEqual([
        "admitted",
        ...Array(2).fill("endorsement-exhausted"),
      ]);
    });

    test("gets one credential for a response that is sent twice at once", async () => {
      const chip = await newChip();
      await allow(chip);
      const request = await chip.respond();
      const [one, other] = await Promise.all(
        [client, replica].map((to) => to.enrol({ name, request })),
      );
      expect(one).toEqual(other);
    });

    test("gets one credential for two responses to one challenge", async () => {
      const chip = await newChip();
      await allow(chip);
      const { challenge } = await client.beginJoin({ name, hello: chip.hello });
      const requests = [await chip.host.respond(challenge), await chip.host.respond(challenge)];
      const calls = requests.map((request) => client.enrol({ name, request }));
      expect((await outcomesOf(calls)).filter((code) => code === "admitted")).toHaveLength(1);
    });

    test("joins by a certificate that leads to a given root", async () => {
      const [maker, stranger] = [makeCa("Chip Maker"), makeCa("Stranger")];
      const { endorsements } = await client.allowEndorsements({
        name,
        roots: [utf8(toPem(maker.certificate))],
      });
      expect(endorsements).toMatchObject([
        { kind: "root", label: expect.stringContaining("Chip Maker") },
      ]);
      const [chip, other] = [await newChip(), await newChip()];
      const certificates = [certifyEndorsementKey(maker, chip.key)];
      for (const attempt of [
        () => chip.join(),
        () => other.join({ certificates }),
        () =>
          chip.join({
            certificates: [certifyEndorsementKey(stranger, chip.key), stranger.certificate],
          }),
      ]) {
        expect(await codeOf(attempt())).toBe("endorsement-refused");
      }
      for (const bundle of [
        joined(...Array(6).fill(certificates[0])),
        utf8(toPem(certificates[0]).repeat(6)),
      ]) {
        expect((await refusal(chip.join({ certificates: [bundle] }))).message).toBe(
          "there are too many certificates",
        );
      }
      await chip.join({ certificates });
      expect(await codeOf((await chip.twin(1)).join({ certificates }))).toBe(
        "endorsement-exhausted",
      );

      const request = await other.respond({
        certificates: [certifyEndorsementKey(maker, other.key)],
      });
      await client.removeEndorsement({ name, fingerprint: endorsements[0].fingerprint });
      expect((await refusal(client.enrol({ name, request }))).message).toContain(
        "no longer allowed",
      );
    });

    test("joins by a token, which must come with both steps", async () => {
      const [chip, rival] = [await newChip(), await newChip()];
      const token = await newToken(client, name);
      const [request, late] = [await chip.respond({ token }), await rival.respond({ token })];
      expect(await codeOf(client.enrol({ name, request }))).toBe("token-unknown");
      expect(
        await codeOf(client.enrol({ name, request, token: await newToken(client, name) })),
      ).toBe("token-unknown");
      await client.enrol({ name, request, token });
      expect(await codeOf(client.enrol({ name, request: late, token }))).toBe("token-spent");
      expect(await codeOf(rival.respond({ token }))).toBe("token-spent");
    });

    test("keeps the newest joins of a token, and none outlives the token", async () => {
      const chip = await newChip();
      const token = await newToken(client, name, { lifetimeSeconds: 60 });
      const requests = [];
      while (requests.length < 9) requests.push(await chip.respond({ token }));
      const finish = (request) => refusal(client.enrol({ name, token, request }));
      expect((await finish(requests[0])).verdict.reason).toBe("join-nonce");
      skipSeconds(60);
      expect((await finish(requests[8])).code).toBe("token-expired");
    });

    test("cannot join again with a key that is revoked", async () => {
      const chip = await newChip();
      await allow(chip);
      await chip.join();
      await client.revokeKey({ name, key: chip.signer.exportKey() });
      expect((await refusal(chip.join())).verdict).toEqual({
        status: "revoked-key",
        reason: "key-listed",
      });
    });

    test("has a bounded number of unfinished joins, which expire", async () => {
      const chip = await newChip();
      await allow(chip);
      let request: Uint8Array;
      for (let hello = 0; hello < 10; hello++) request = await chip.respond();
      const unfinished = () =>
        runSql(
          here.location,
          `select id from joins where endorsement_key = '${chip.key.fingerprint}'`,
        );
      expect(await unfinished()).toHaveLength(8);
      skipSeconds(7 * 24 * 3600 + 1);
      expect((await refusal(client.enrol({ name, request }))).verdict.reason).toBe("join-nonce");
      await here.tidy();
      expect(await unfinished()).toEqual([]);
    });
  });
}
