import * as sdk from "@anonattest/sdk/daa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CURVES, on } from "../../../../tests/support/curves.ts";
import { daaOn, newGroup, newHost, secretOf } from "./support.ts";

const instantiate = vi.spyOn(WebAssembly, "instantiate");

describe.each(CURVES)("on %s", async (curve) => {
  const { head, groupKeyBytes } = daaOn(curve);
  /** Past any header, and the mark of a point. */
  const start = on(curve, 1, 12);

  const { issuer, group, key, member } = await newGroup({ curve });
  const { exports } = instantiate.mock.settledResults
    .map(({ value }) => value.instance)
    .find(
      ({ exports }) => on(curve, "anonattest_daa_sign", "anonattest_bls12_381_daa_sign") in exports,
    );
  const memory = () => Buffer.from(exports.memory.buffer);
  const isStackClean = () =>
    memory().subarray(0, exports.stack_end()).equals(Buffer.alloc(exports.stack_end()));
  const reasonOf = async (action) =>
    (async () => action())().then(
      () => "ok",
      ({ reason }) => reason,
    );

  test("no role leaves a secret in the module's memory", async () => {
    const secrets = [
      secretOf(key),
      key.slice(76 + start, 108 + start),
      issuer.exportKey().slice(-64, -32),
      issuer.exportKey().slice(-32),
    ];
    const expectNoTrace = (result, ...more) => {
      secrets.push(...more.map((secret) => secret.slice(-32)));
      expect(isStackClean()).toBe(true);
      for (const secret of secrets) expect(memory().includes(secret)).toBe(false);
      return result;
    };
    expectNoTrace(await sdk.createMember({ group, key }));
    expectNoTrace(member.sign("hello", { basename: "shop" }));
    expectNoTrace(
      await sdk.createMember({ group, key: key.with(60, ~key[60]) }).catch((error) => error),
    );
    expectNoTrace(null, secretOf(issuer.issueKey()));
    const authority = await sdk.createCa();
    expectNoTrace(authority.sign("group", group), authority.exportKey());
    expectNoTrace(authority.signList(await sdk.createRevocationList({ kind: "privRl", group })));

    const join = await sdk.createJoin({ group });
    const request = expectNoTrace(join.createRequest("text"), join.exportSecret());
    expectNoTrace(join.finish(expectNoTrace(issuer.issueForRequest(request, "text"))));

    let held: object;
    const store = { put: (pending) => (held = pending), take: () => held };
    const replica = expectNoTrace(
      await sdk.createIssuer({ group, key: issuer.exportKey(), admit: () => true, store }),
    );
    const { host, signer } = await newHost(group);
    const hello = expectNoTrace(
      await signer.hello(),
      signer.exportSeed(),
      signer.exportEndorsementKey(),
    );
    const challenge = expectNoTrace(
      await replica.challenge(hello),
      held.pending.slice(head + 32, head + 64),
    );
    expectNoTrace(await signer.respond({ groupKey: group.subarray(0, groupKeyBytes), challenge }));
    const credential = expectNoTrace(await replica.issueCredential(await host.respond(challenge)));
    expect(held.pending).toEqual(new Uint8Array(on(curve, 194, 188)));
    await host.accept(credential);
    secrets.push(secretOf(signer.exportKey()), credential.slice(start, start + 32));
    const prove = signer.prove.bind(signer);
    signer.prove = async (asked) => expectNoTrace(await prove(asked), asked.blinding.slice());
    await host.sign("hello");
    expect(secrets).toHaveLength(13);

    // A public call is not wiped, so the checks above can tell the difference.
    await sdk.createVerifier({ group });
    expect(isStackClean()).toBe(false);
  });

  test("secrets are not properties, and are gone after wipe", async () => {
    const own = await newGroup({ curve });
    const { host, signer } = await newHost(own.group);
    await host.join(own.issuer);
    const [join, authority] = [await sdk.createJoin({ group }), await sdk.createCa()];
    const holders = [
      [own.member, ["curve", "groupId"], () => own.member.sign("")],
      [own.issuer, ["curve", "group", "groupId"], () => own.issuer.issueKey()],
      [signer, ["curve"], () => host.sign("")],
      [join, ["curve"], () => join.createRequest("")],
      [authority, ["certificate"], () => authority.sign("group", group)],
    ];
    for (const [holder, publicNames, use] of holders) {
      expect(Reflect.ownKeys(holder).sort()).toEqual(publicNames);
      expect(await reasonOf(use)).toBe("ok");
      holder[Symbol.dispose]();
      expect(await reasonOf(use)).toBe("wiped");
    }
  });

  test("without randomness nothing is made, and nothing verified", async () => {
    const verifier = await sdk.createVerifier({ group });
    const signature = member.sign("");
    const idle = vi
      .spyOn(globalThis.crypto, "getRandomValues")
      .mockImplementation((bytes) => bytes);
    onTestFinished(() => idle.mockRestore());
    const actions = [
      () => member.sign(""),
      () => issuer.issueKey(),
      () => sdk.createIssuer({ curve }),
      () => sdk.createSoftwareSigner({ curve, issuerName: "" }),
      () => verifier.verify(signature, ""),
    ];
    for (const action of actions) expect(await reasonOf(action)).toBe("entropy");
  });
});
