import { createHash, generateKeyPairSync } from "node:crypto";
import {
  createHost,
  createIssuer,
  createJoin,
  createMember,
  createSoftwareSigner,
  createVerifier,
  endorsementKeyOf,
  inspectFile,
} from "@anonattest/sdk/daa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BLS, CURVES, on } from "../../../../tests/support/curves.ts";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { joined } from "../../../../tests/support/forms.ts";
import { flipBit } from "../../../../tests/support/vectors.ts";
import { daaOn, issuedIn, known, newGroup, newHost, secretOf, statuses } from "./support.ts";

afterEach(() => vi.restoreAllMocks());

describe.each(CURVES)("on %s", async (curve) => {
  const { roguesOf, bareKeyOf, head, endorsementAt, groupKeyBytes } = daaOn(curve);
  const other = await newGroup({ curve });

  const { issuer, group, key } = await newGroup({ curve });
  const verifier = await createVerifier({ group });
  const replica = (options) =>
    createIssuer({ group, key: issuer.exportKey(), admit: () => true, ...options });
  const reasonOf = (promise) =>
    promise.then(
      () => "ok",
      ({ reason }) => reason,
    );
  const answer = async (host, asked = issuer) =>
    host.respond(await asked.challenge(await host.hello()));

  test("whatever needs a fingerprint says so where there is no crypto.subtle", async () => {
    const hello = await (await newHost(group)).host.hello();
    vi.spyOn(crypto, "subtle", "get").mockReturnValue(undefined);
    for (const call of [(bytes) => issuer.challenge(bytes), endorsementKeyOf, inspectFile]) {
      await expect(call(hello)).rejects.toMatchObject({
        code: "refused",
        reason: "webcrypto-unavailable",
        hint: expect.stringContaining("HTTPS"),
      });
    }
  });

  describe("an issuer", () => {
    test("wipes a join's secret when its store fails, or gives it back damaged", async () => {
      const { host } = await newHost(group);
      const put = vi.fn().mockRejectedValueOnce(new Error("the database is down"));
      const lastJoin = () => put.mock.lastCall[0];
      const take = () => ({ ...lastJoin(), pending: lastJoin().pending.subarray(1) });
      const stateless = await replica({ store: { put, take } });

      await expect(answer(host, stateless)).rejects.toThrow("the database is down");
      expect(lastJoin().pending.some(Boolean)).toBe(false);

      const response = await answer(host, stateless);
      expect(take().pending.some(Boolean)).toBe(true);
      await expect(stateless.issueCredential(response)).rejects.toThrow("pending must have");
      expect(take().pending.some(Boolean)).toBe(false);
    });

    test("asks about the endorsement key, and admits only on true", async () => {
      const { host } = await newHost(group);
      const hello = await host.hello();
      const admit = vi.fn();
      const strict = await replica({ admit });
      for (const reply of [false, undefined, "yes", Promise.resolve(false)]) {
        admit.mockReturnValueOnce(reply);
        await expect(strict.challenge(hello)).rejects.toMatchObject({
          code: "untrusted",
          reason: "endorsement-unknown",
        });
      }
      admit.mockResolvedValueOnce(true);
      await host.join(strict);

      const digestOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
      const bytes = hello.slice(endorsementAt);
      const endorsementKey = {
        bytes,
        kind: on(curve, "bn-p256", BLS),
        fingerprint: digestOf(bytes),
      };
      expect(admit).toHaveBeenLastCalledWith(endorsementKey, {
        signingKey: digestOf(hello.subarray(head, endorsementAt)),
      });
      expect(await endorsementKeyOf(hello)).toEqual(endorsementKey);
      expect(await reasonOf((await replica({ admit: undefined })).challenge(hello))).toBe(
        "admit-missing",
      );
    });

    test("refuses a replayed response, also when both arrive at once", async () => {
      const response = await answer((await newHost(group)).host);
      const attempt = () => reasonOf(issuer.issueCredential(response));
      expect(await Promise.all([attempt(), attempt()])).toEqual(["ok", "join-nonce"]);
      expect(await attempt()).toBe("join-nonce");
    });

    test("refuses an old response under a new challenge's nonce", async () => {
      const { host } = await newHost(group);
      const old = await answer(host);
      const challenge = await issuer.challenge(await host.hello());
      expect(
        await reasonOf(
          issuer.issueCredential(
            joined(
              old.subarray(0, head),
              challenge.subarray(head, head + 32),
              old.subarray(head + 32),
            ),
          ),
        ),
      ).toBe("join-tag");
    });

    test("refuses a wrong MAC, which spends the challenge", async () => {
      const response = await answer((await newHost(group)).host);
      expect(
        await reasonOf(issuer.issueCredential(flipBit(response, 8 * (response.length - 1)))),
      ).toBe("join-tag");
      expect(await reasonOf(issuer.issueCredential(response))).toBe("join-nonce");
    });

    test("seals its challenge from whoever only quotes an admitted endorsement key", async () => {
      const [{ host: genuine }, { host: impostor }] = [await newHost(group), await newHost(group)];
      const hello = joined(
        (await impostor.hello()).subarray(0, endorsementAt),
        (await genuine.hello()).subarray(endorsementAt),
      );
      const challenge = await issuer.challenge(hello);
      for (const host of [impostor, genuine])
        expect(await reasonOf(host.respond(challenge))).toBe("join-sealed");
    });

    test("refuses a rogue key, in either join", async () => {
      const { host, signer } = await newHost(group);
      const wary = await replica({ privRl: roguesOf(key) });
      await host.join(wary);
      wary.update({ privRl: roguesOf(key, signer.exportKey()) });
      await expect(host.join(wary)).rejects.toMatchObject({ code: "revoked-key" });
      const request = (await createJoin({ group, secret: bareKeyOf(key) })).createRequest("text");
      expect(thrownBy(() => wary.issueForRequest(request, "text")).code).toBe("revoked-key");
    });

    test("lets challenges expire, and drops the oldest when it holds too many", async () => {
      const { host } = await newHost(group);
      const now = vi.spyOn(Date, "now").mockReturnValue(0);
      const small = await replica({ maxChallenges: 2, challengeSeconds: 10 });
      const responses = [
        await answer(host, small),
        await answer(host, small),
        await answer(host, small),
      ];
      const reasons = [];
      for (const time of [0, 9999, 10_000]) {
        now.mockReturnValue(time);
        reasons.push(await reasonOf(small.issueCredential(responses.shift())));
      }
      expect(reasons).toEqual(["join-nonce", "ok", "join-nonce"]);
    });

    test("shares a join with its replicas through a store", async () => {
      const rows = new Map();
      const store = {
        put: async (join) => rows.set(join.id, structuredClone(join)),
        async take(id) {
          const row = rows.get(id);
          rows.delete(id);
          return row;
        },
      };
      const [first, second] = [await replica({ store }), await replica({ store })];
      const { host } = await newHost(group);
      const response = await answer(host, first);
      await host.accept(await second.issueCredential(response));
      expect(await reasonOf(first.issueCredential(response))).toBe("join-nonce");
    });

    test("refuses misplaced messages, a foreign key, and a key that failed to arrive", async () => {
      const hello = await (await newHost(group)).host.hello();
      await expect(issuer.issueCredential(hello)).rejects.toThrow(
        /a join's hello, not a join's response/,
      );
      expect(await reasonOf(issuer.challenge(hello.subarray(1)))).toMatch(
        on(curve, /join-size|format-version/, /file-curve/),
      );
      expect(await reasonOf(issuer.challenge(hello.with(on(curve, 0, 8), 2)))).toBe(
        "format-version",
      );
      expect(await reasonOf(issuer.challenge(flipBit(hello, 8 * on(curve, 8, 20) + 1)))).toBe(
        "signing-key",
      );
      expect(await reasonOf(createIssuer({ group, key: other.issuer.exportKey() }))).toBe(
        "key-invalid",
      );
      await expect(createIssuer({ group, key: undefined })).rejects.toThrow(TypeError);
    });
  });

  describe("a host", async () => {
    const { host, signer } = await newHost(group);
    await host.join(issuer);
    const state = host.exportState();
    /** The signer without `accept`, as a TPM is, and with some methods replaced. */
    const wrapped = (methods) => ({
      hello: () => signer.hello(),
      respond: (request) => signer.respond(request),
      prove: (request) => signer.prove(request),
      ...methods,
    });

    test("signs again after a restart, under the pseudonym that its key has in a member", async () => {
      const secrets = { seed: signer.exportSeed(), endorsementKey: signer.exportEndorsementKey() };
      const load = async (counter) =>
        createHost({
          group,
          state,
          signer: await createSoftwareSigner({ issuerName: "Example Issuer", counter, ...secrets }),
        });
      const options = { basename: "shop", nonce: "n" };
      const member = await createMember({ group, key: signer.exportKey() });
      const signatures = [
        await (await load(0)).sign("hello", options),
        member.sign("hello", options),
      ];
      const shop = await createVerifier({ group, basename: "shop" });
      expect(
        shop.link(...signatures.map((signature) => ({ signature, message: "hello", nonce: "n" })))
          .linked,
      ).toBe(true);
      await expect(load(1)).rejects.toMatchObject({ code: "invalid" });
    });

    test("gives its signer one request at a time, with the inputs as they were", async () => {
      const events = [];
      async function prove(request) {
        events.push("begin");
        await new Promise(setImmediate);
        events.push("end");
        return signer.prove(request);
      }
      const slow = await createHost({ group, state, signer: wrapped({ prove }) });
      const message = Uint8Array.of(1);
      const pending = [slow.sign(message), slow.sign(message)];
      message.fill(0);
      const items = (await Promise.all(pending)).map((signature) => ({
        signature,
        message: "\x01",
      }));
      expect(statuses(verifier.verifyBatch(items))).toEqual(["valid", "valid"]);
      expect(events).toEqual(["begin", "end", "begin", "end"]);
    });

    test("releases nothing that its signer got wrong, and works on afterwards", async () => {
      const prove = vi.fn((request) => signer.prove(request));
      const wary = await createHost({ group, state, signer: wrapped({ prove }) });
      for (const damage of [(proof) => flipBit(proof, 500), (proof) => proof.subarray(1)]) {
        prove.mockImplementationOnce(async (request) => damage(await signer.prove(request)));
        expect(await reasonOf(wary.sign("hello"))).toBe("signer-proof");
      }
      expect(verifier.verify(await wary.sign("hello"), "hello").status).toBe("valid");
      expect(prove.mock.calls.flatMap(([{ blinding }]) => [...blinding])).toEqual(
        Array(96).fill(0),
      );

      // In the nonce, the key, and the proof.
      for (const at of [head + 4, on(curve, 40, 70), 150]) {
        const respond = async (request) => flipBit(await signer.respond(request), 8 * at);
        expect(
          await reasonOf(answer(await createHost({ group, signer: wrapped({ respond }) }))),
        ).toBe("signer-proof");
      }
    });

    test("checks a credential itself for a signer that does not", async () => {
      const alone = await createHost({ group, signer: wrapped() });
      await expect(alone.accept(key.subarray(76))).rejects.toMatchObject({ code: "invalid" });
      expect(await reasonOf(alone.sign("hello"))).toBe("not-joined");
    });

    test("loads no state whose credential the issuer did not make", async () => {
      const foreign = joined(state.subarray(0, 44), other.key.subarray(76));
      expect(await reasonOf(createHost({ group, signer: wrapped(), state: foreign }))).toBe(
        "credential-mismatch",
      );
    });

    test("joins no group that lacks its proof, and loads no other group's state", async () => {
      const unproven = group.subarray(0, groupKeyBytes);
      expect(await reasonOf(createHost({ group: unproven, signer }))).toBe("group-unproven");
      expect(await reasonOf(createJoin({ group: unproven }))).toBe("group-unproven");
      const loaded = await createHost({ group: unproven, signer, state });
      expect(await reasonOf(loaded.join(issuer))).toBe("group-unproven");
      expect(await reasonOf(createHost({ group: other.group, signer, state }))).toBe(
        "key-other-group",
      );
    });
  });

  test("a member's key is refused if the issuer did not make its credential", async () => {
    const foreign = joined(key.subarray(0, 44), other.key.subarray(44));
    expect(await reasonOf(createMember({ group, key: foreign }))).toBe("credential-mismatch");
  });

  test("a member's key is refused with a change to any field, or in the wrong form", async () => {
    const load = (options) => createMember({ group, ...options });
    for (const at of [
      0,
      8,
      9,
      10,
      11,
      12,
      60,
      100,
      160,
      220,
      290,
      key.length - 50,
      key.length - 1,
    ]) {
      await expect(load({ key: flipBit(key, 8 * at) }), `byte ${at}`).rejects.toMatchObject({
        input: "key",
      });
    }
    expect(await reasonOf(load({ key: key.with(8, 2) }))).toBe("format-version");
    expect(await reasonOf(load({ key: key.subarray(0, -1) }))).toBe("key-size");
    await expect(load({ key: bareKeyOf(key) })).rejects.toThrow(/without its credential/);
    await expect(load({ key, credential: key.subarray(76) })).rejects.toThrow(/its own credential/);
  });
});

describe("known answers", () => {
  const { softwareJoin: software, toolJoin: tool } = known;
  const theirs = known.issuer.public;
  const hello = joined([1], software.daaPublic, software.ekPublic);
  const loadHost = async () => {
    const { issuerName, cnt: counter, daaSeed: seed, ekSecret: endorsementKey } = software;
    const signer = await createSoftwareSigner({ issuerName, counter, seed, endorsementKey });
    return { signer, host: await createHost({ group: theirs, signer }) };
  };

  test("a software signer derives its keys, opens a TPM's challenge and takes the credential", async () => {
    const { signer, host } = await loadHost();
    expect(await host.hello()).toEqual(hello);
    const response = await host.respond(
      joined([1], software.issuerNonce, software.tpmMadeBlob, software.tpmMadeSecret),
    );
    const theirIssuer = await createIssuer({ group: theirs, key: known.issuer.secret });
    expect(theirIssuer.issueForRequest(response.subarray(33, 194), software.joinText)).toHaveLength(
      324,
    );
    await host.accept(issuedIn(software));
    expect(secretOf(signer.exportKey())).toEqual(software.sk);
  });

  test.each(software.refusedCredentials)("a credential is refused if $why", async (refused) => {
    const { host } = await loadHost();
    const credential = issuedIn(refused);
    await expect(host.accept(credential)).rejects.toMatchObject({ code: "invalid" });
    expect(host.isJoined).toBe(false);
    await expect(
      createMember({ group: theirs, key: software.sk, credential }),
    ).rejects.toMatchObject({ code: "invalid" });
  });

  test("Xaptum's key signs, with its credential's proof or without", async () => {
    const theirVerifier = await createVerifier({ group: theirs });
    for (const credential of [tool.credential, issuedIn(tool)]) {
      const member = await createMember({
        group: theirs.subarray(0, 258),
        key: tool.sk,
        credential,
      });
      expect(theirVerifier.verify(member.sign("hello"), "hello").status).toBe("valid");
    }
  });

  test("Xaptum's request gets a credential, for its own text alone", async () => {
    const theirIssuer = await createIssuer({ group: theirs, key: known.issuer.secret });
    const join = await createJoin({ group: theirs, secret: tool.sk });
    expect(thrownBy(() => join.finish(tool.credential)).explanation).toMatch(
      /lacks the issuer's proof/,
    );
    expect(secretOf(join.finish(theirIssuer.issueForRequest(tool.request, tool.joinText)))).toEqual(
      tool.sk,
    );
    expect(thrownBy(() => theirIssuer.issueForRequest(tool.request, "other")).reason).toBe(
      "join-proof",
    );
  });
});

test("an issuer knows a TPM's two kinds of endorsement key", async () => {
  const { issuer, group } = await newGroup();
  const hello = await (await newHost(group)).host.hello();
  const { x, y } = generateKeyPairSync("ec", { namedCurve: "P-256" }).publicKey.export({
    format: "jwk",
  });
  const sized = (base64) => joined([0, 32], Buffer.from(base64, "base64url"));
  const p256 = joined(hello.subarray(0, 141), [0, 3, 0, 0x10], sized(x), sized(y));
  const rsa = joined(
    hello.subarray(0, 91),
    [0, 1],
    hello.subarray(93, 141),
    [8, 0, 0, 0, 0, 0, 1, 0],
    Buffer.alloc(256, 0xc5),
  );
  for (const [given, kind, size] of [
    [p256, "p256", 169],
    [rsa, "rsa2048", 357],
  ]) {
    expect((await endorsementKeyOf(given)).kind).toBe(kind);
    expect(await issuer.challenge(given)).toHaveLength(size);
  }
});
