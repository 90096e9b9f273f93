import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import {
  createCa,
  createHost,
  createIssuer,
  createSoftwareSigner,
  endorsementKeyOf,
} from "@anonattest/sdk/daa";
import { describe, expect, test } from "vitest";
import { daa } from "../../scripts/report/inputs.mjs";
import {
  authority,
  basename,
  enrol,
  expectSigns,
  FACTORY,
  group,
  issuer,
  message,
  nonce,
  SIGNER,
  WHOLE,
} from "../support/daa.js";
import { NativeBoard } from "../support/native.js";
import * as epid from "./fixtures.js";

const { daaSecretsOf, expectRefusal, holdsPartOf } = epid;
const otherIssuer = await createIssuer({ admit: () => true });
const otherGroup = authority.sign("group", otherIssuer.group);
const otherCa = await createCa();
const NONE = new Uint8Array(0);
const proveRequest = (fields = {}) => ({
  blinding: Buffer.alloc(32, 1),
  message: { payload: NONE, nonce: NONE, basename: NONE, raw: false, ...fields },
});

function onNewBoard(use, settings = {}) {
  const board = new NativeBoard(settings);
  return board.run((device) => use(device, board));
}

async function credentialFor(joiner, from = issuer) {
  const challenge = await from.challenge(await joiner.hello());
  return from.issueCredential(await joiner.respond({ challenge }));
}

describe.each([
  ["a whole member", WHOLE, "daa-fp256bn"],
  ["the secure signer", SIGNER, "daa-signer-fp256bn"],
])("%s", (_, terms, scheme) => {
  test("joins and signs, and no reply holds a secret", () =>
    onNewBoard(async (device, board) => {
      const member = await enrol(device, { ...terms, counter: 7, allowRaw: true });
      expect(await device.identify()).toMatchObject({
        scheme,
        schemes: ["epid-fp256bn", "daa-fp256bn", "daa-signer-fp256bn"],
        state: "member",
        groupId: issuer.groupId,
        basenames: "listed",
        daa: { counter: 7, allowsRaw: true },
      });
      await expectSigns(member, { text: "", basename: "" });
      await expectSigns(member, { raw: true });
      const first = await expectSigns(member, { basename, nonce });
      const second = await expectSigns(member, { basename, nonce });
      expect(second.pseudonym).toEqual(first.pseudonym);
      expect(second.signature).not.toEqual(first.signature);
      expect(Object.keys(await device.daa.benchmark())).toHaveLength(terms.signerOnly ? 2 : 3);

      const sent = Buffer.concat(board.sent);
      expect(holdsPartOf(sent, Buffer.from(issuer.groupId, "hex"))).toBe(true);
      for (const secret of Object.values(daaSecretsOf(board))) {
        expect(holdsPartOf(sent, secret)).toBe(false);
      }
    }));

  test("derives the key that the SDK derives from the same DAAseed", () =>
    onNewBoard(async (device, board) => {
      await device.daa.provision({ ...terms, counter: 3 });
      const hello = await device.daa.hello();
      const { seed, endorsementKey } = daaSecretsOf(board);
      const { issuerName } = terms;
      const twin = await createSoftwareSigner({ issuerName, counter: 3, seed, endorsementKey });
      expect(await twin.hello()).toEqual(hello);
      expect(await device.daa.hello()).toEqual(hello);
    }));

  test("keeps to its policy", () =>
    onNewBoard(async (device) => {
      const member = await enrol(device, terms);
      await expectRefusal(member.sign(message, { basename: "other" }), "basename-denied");
      await expectRefusal(member.sign(message, { raw: true }), "raw-denied");
    }));

  test("refuses each step of a join out of turn, or meant for another", () =>
    onNewBoard(async (device) => {
      const joiner = device.daa;
      await expectRefusal(joiner.hello(), "not-provisioned");
      await joiner.provision(terms);
      await expectRefusal(joiner.respond({ challenge: daa.challenge }), "no-join");
      await expectRefusal(joiner.accept({ credential: daa.issued }), "no-join");
      const credential = await credentialFor(joiner);
      await expectRefusal(joiner.benchmark(), "no-key");
      await expectRefusal(joiner.respond({ challenge: daa.challenge }), "JOIN_SEALED");
      await expectRefusal(joiner.respond({ challenge: NONE }), "JOIN_SIZE");
      await expectRefusal(joiner.accept({ credential: daa.issued }), "KEY_INVALID");
      await expectRefusal(joiner.accept({ credential: credential.slice(0, 260) }), "KEY_SIZE");
      const groupKey = otherIssuer.group.subarray(0, 258);
      await expectRefusal(joiner.accept({ credential, groupKey }), "KEY_OTHER_GROUP");
      expect((await device.identify()).state).toBe("joining");
      await joiner.accept({ credential });
    }));

  test("a repeat of its provisioning writes nothing, nor does a signer's of its credential", () =>
    onNewBoard(async (device, board) => {
      await device.daa.provision(terms);
      const credential = await credentialFor(device.daa);
      await device.daa.accept({ credential });
      const before = board.snapshot();
      if (terms.signerOnly) await device.daa.accept({ credential });
      const signedAgain = authority.sign("group", daa.group);
      expect(await device.daa.provision({ ...terms, group: signedAgain })).toBe("unchanged");
      expect(board.snapshot().equals(before)).toBe(true);
    }));

  test("with a stuck noise source, it makes no secrets", () =>
    onNewBoard(
      async (device) => {
        await device.daa.provision(terms);
        await expectRefusal(device.daa.hello(), "no-entropy");
        expect((await device.identify()).state).toBe("provisioned");
      },
      { noiseFault: "stuck" },
    ));
});

describe("a whole member", () => {
  test.each([
    ["FILE_UNSIGNED", { group: daa.group }],
    ["CA_SIGNATURE", { ca: otherCa.certificate }],
    ["GROUP_UNPROVEN", { group: authority.sign("group", daa.group.subarray(0, 258)) }],
    ["too-large", { issuerName: "n".repeat(256) }],
    ["ENTROPY", { seed: new Uint8Array(32) }],
  ])("refuses terms with %s", (refusal, change) =>
    onNewBoard(async (device) => {
      await expectRefusal(device.daa.provision({ ...WHOLE, ...change }), refusal);
      expect((await device.identify()).state).toBe("blank");
    }),
  );

  test("refuses a credential for its key that another issuer made", () =>
    onNewBoard(async (device, board) => {
      await device.daa.provision(WHOLE);
      await device.daa.hello();
      const { seed, endorsementKey } = daaSecretsOf(board);
      const twin = await createSoftwareSigner({
        issuerName: WHOLE.issuerName,
        seed,
        endorsementKey,
      });
      const host = await createHost({ group: otherGroup, signer: twin });
      const response = await host.respond(await otherIssuer.challenge(await host.hello()));
      const credential = await otherIssuer.issueCredential(response);
      await expectRefusal(device.daa.accept({ credential }), "CREDENTIAL_MISMATCH");
    }));

  test("does not name itself, own up to its credential, or prove for a caller's blinding", () =>
    onNewBoard(async (device) => {
      await device.daa.provision(WHOLE);
      const challenge = await issuer.challenge(await device.daa.hello());
      const credential = await credentialFor(device.daa);
      await device.daa.accept({ credential });
      await expectRefusal(device.daa.hello(), "key-present");
      await expectRefusal(device.daa.respond({ challenge }), "key-present");
      await expectRefusal(device.daa.accept({ credential }), "key-present");
      await expectRefusal(device.daa.prove(proveRequest()), "other-scheme");
    }));

  test("signs a message that is staged in flash, and refuses a nonce with a raw one", () =>
    onNewBoard(async (device) => {
      await device.daa.provision({ ...FACTORY, allowRaw: true });
      await expectSigns(device.daa, { text: Buffer.alloc(20_000, 7), nonce });
      await expectRefusal(device.daa.sign(message, { raw: true, nonce }), "MESSAGE_NONCE");
    }));
});

describe("the secure signer", () => {
  test("serves a host that restarts, and one that joins again", async () => {
    const board = new NativeBoard();
    const state = await board.run(async (device) => (await enrol(device, SIGNER)).exportState());
    await board.run(async (device) => {
      const restart = () => createHost({ group, signer: device.daa, state });
      const { pseudonym } = await expectSigns(await restart(), { basename });
      const newcomer = await enrol(device, SIGNER);
      expect((await expectSigns(newcomer, { basename })).pseudonym).toEqual(pseudonym);
      await expectSigns(await restart());
    });
  });

  test("does not sign whole, take a blinding of zero, or stage one", () =>
    onNewBoard(async (device) => {
      await enrol(device, SIGNER);
      await expectRefusal(device.daa.sign(message), "other-scheme");
      const zero = { ...proveRequest(), blinding: new Uint8Array(32) };
      await expectRefusal(device.daa.prove(zero), "KEY_ENCODING");
      await expectRefusal(
        device.daa.prove(proveRequest({ payload: Buffer.alloc(3000) })),
        "too-large",
      );
    }));

  test("with a factory key, it serves a host but never endorses that key", () =>
    onNewBoard(async (device) => {
      await device.daa.provision({ ...FACTORY, ca: undefined, signerOnly: true });
      const host = await createHost({ group, signer: device.daa });
      await host.accept(daa.issued);
      await expectSigns(host);
      await expectRefusal(host.join(issuer), "key-present");
    }));
});

describe("a factory key", () => {
  const withKey = (key, credential) => ({ ...FACTORY, key, credential });

  test("comes as a key file, and gives way to no other", () =>
    onNewBoard(async (device) => {
      const terms = withKey(issuer.issueKey());
      expect(await device.daa.provision(terms)).toBe("stored");
      await expectSigns(device.daa);
      expect(await device.daa.provision(terms)).toBe("unchanged");
      await expectRefusal(device.daa.provision({ ...FACTORY, eraseKey: true }), "key-present");
      const keeping = { ...WHOLE, eraseKey: true, keepSeed: true };
      await expectRefusal(device.daa.provision(keeping), "key-present");
    }));

  const foreign = otherIssuer.issueKey();
  test.each([
    ["KEY_OTHER_GROUP", withKey(foreign)],
    ["CREDENTIAL_MISMATCH", withKey(foreign.subarray(44, 76), foreign.subarray(76))],
    ["KEY_INVALID", withKey(daa.endorsementKey, daa.credential)],
    ["KEY_SIZE", withKey(daa.key)],
    ["FILE_HEADER", withKey(new Uint8Array(400))],
  ])("is refused with %s", (refusal, terms) =>
    onNewBoard((device) => expectRefusal(device.daa.provision(terms), refusal)),
  );
});

describe("other terms", () => {
  const endorsementOf = async (device) => (await endorsementKeyOf(await device.daa.hello())).bytes;

  test("erase the key and the DAAseed, if allowed to, and keep the endorsement key", () =>
    onNewBoard(async (device, board) => {
      await device.daa.provision(WHOLE);
      const endorsement = await endorsementOf(device);
      const { seed, key } = daaSecretsOf(board);
      const looser = { ...WHOLE, basenames: "any" };
      await expectRefusal(device.daa.provision(looser), "key-present");
      expect(await device.daa.provision({ ...looser, eraseKey: true })).toBe("erased");
      expect(await endorsementOf(device)).toEqual(endorsement);
      expect([seed, key].map((secret) => holdsPartOf(board.flash(), secret))).toEqual([
        false,
        false,
      ]);
    }));

  test("keep the DAAseed on request, but only under the same rules", () =>
    onNewBoard(async (device) => {
      const { pseudonym } = await expectSigns(await enrol(device, WHOLE), { basename });
      const keeping = { ...WHOLE, eraseKey: true, keepSeed: true };
      for (const change of [
        { basenames: "any" },
        { allowRaw: true },
        { ca: otherCa.certificate, group: otherCa.sign("group", daa.group) },
        { ca: undefined, signerOnly: true },
      ]) {
        await expectRefusal(device.daa.provision({ ...keeping, ...change }), "key-present");
      }
      const next = await expectSigns(await enrol(device, { ...keeping, counter: 1 }), { basename });
      expect(next.pseudonym).not.toEqual(pseudonym);
      await device.daa.provision({ ...keeping, group: otherGroup });
      await device.daa.join(otherIssuer);
      const rotated = await expectSigns(device.daa, { basename, of: otherGroup });
      expect(rotated.pseudonym).toEqual(pseudonym);
    }));

  test("of the other scheme erase all, and each scheme refuses the other's commands", () =>
    onNewBoard(async (device, board) => {
      await device.provision(epid.FACTORY);
      await device.loadSigRl(epid.sigRlOf(1, []));
      await expectRefusal(device.daa.hello(), "other-scheme");
      await expectRefusal(device.daa.provision(WHOLE), "key-present");
      await expectSigns(await enrol(device, { ...WHOLE, eraseKey: true }));
      expect(holdsPartOf(board.flash(), epid.FACTORY.key.subarray(-32))).toBe(false);
      expect(await device.identify()).not.toHaveProperty("sigRl");

      const secrets = Object.values(daaSecretsOf(board));
      await expectRefusal(device.sign(message), "other-scheme");
      await expectRefusal(device.provision(epid.FACTORY), "key-present");
      expect(await device.provision({ ...epid.FACTORY, eraseKey: true })).toBe("erased");
      await epid.expectSigns(device);
      expect(secrets.filter((secret) => holdsPartOf(board.flash(), secret))).toEqual([]);
    }));
});

describe("flash of format 1", () => {
  async function withFixture(name, use) {
    const board = new NativeBoard();
    await board.feed("");
    const file = new URL(`format-1/${name}.bin.gz`, import.meta.url);
    board.tamper((flash) => flash.set(gunzipSync(readFileSync(file))));
    await board.run(use);
  }

  test("a whole member signs", () =>
    withFixture("daa-member", async (device) => {
      const same = { ...WHOLE, counter: 2, allowRaw: true };
      expect(await device.daa.provision(same)).toBe("unchanged");
      await expectSigns(device.daa, { basename, raw: true });
    }));

  test("a signer's pending join finishes", () =>
    withFixture("daa-signer-joining", async (device) => {
      expect((await device.identify()).state).toBe("joining");
      await expectSigns(await enrol(device, SIGNER), { basename });
    }));
});

test.each([
  [/needs a ca/, { ...WHOLE, ca: undefined }],
  [/takes no ca/, { ...WHOLE, signerOnly: true }],
  [/issuerName or key/, { ...WHOLE, issuerName: undefined }],
  [/not derived/, { ...FACTORY, counter: 1 }],
  [/needs its key/, { ...WHOLE, credential: daa.credential }],
  [/counter must be/, { ...WHOLE, counter: -1 }],
  [/no option "floor"/, { ...WHOLE, floor: 1 }],
])("the client refuses options with %s", (words, options) =>
  onNewBoard((device) => expect(device.daa.provision(options)).rejects.toThrow(words)),
);
