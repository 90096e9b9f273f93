import { readFileSync } from "node:fs";
import { createAgent, hostedSigner } from "@anonattest/client";
import { createSoftwareSigner, endorsementKeyOf } from "@anonattest/sdk/daa";
import { createCa, createIssuer, createMember, createRevocationList } from "@anonattest/sdk/epid";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { certifyEndorsementKey, makeCa } from "../../authority/tests/support/certificates.ts";
import { BOTH_CURVES, CURVES, KINDS, otherThan } from "../../authority/tests/support/devices.ts";
import { openTestAuthority } from "../../authority/tests/support.ts";
import { expectJoinThroughFiles, expectWholeLife } from "./scenarios.ts";
import {
  altering,
  atFirst,
  losingReply,
  memoryStore,
  newDevice,
  newGroup,
  newMember,
  utf8,
} from "./support.ts";

let authority: Awaited<ReturnType<typeof openTestAuthority>>;
let admin: typeof authority.client;
beforeAll(async () => {
  authority = await openTestAuthority();
  admin = authority.client;
});

const hosted = () =>
  hostedSigner((issuerName, curve) => createSoftwareSigner({ issuerName, curve }));

// Boards and TPMs are in signers.native.test.ts. The CLI's tests and the manual run the simulator.
describe.each(
  CURVES.flatMap((curve) => [
    ["epid", curve, "software", undefined],
    ["daa", curve, "software", undefined],
    ["daa", curve, "a secure signer", hosted()],
  ]),
)("%s on %s in %s", (scheme, curve, _, signer) => {
  test("lives a whole life", () => expectWholeLife(authority, { scheme, curve }, signer));
  test("joins through files", () => expectJoinThroughFiles(authority, { scheme, curve }, signer));
});

describe.each(KINDS)("a bulk key of %s on %s", (scheme, curve) => {
  test("is adopted once, and attests until it is revoked", async () => {
    const { name, newKey } = await newGroup(authority, { scheme, curve });
    const [key, { agent }] = [await newKey(), await newDevice(authority)];
    await agent.adopt({ name, key });
    expect((await agent.attest()).status).toBe("valid");
    await admin.revokeKey({ name, key });
    expect((await agent.attest()).status).toBe("revoked-key");
    await expect(agent.adopt({ name, key })).rejects.toMatchObject({ reason: "already-enrolled" });
  });

  test("is refused if it is another group's", async () => {
    const [{ name }, other] = [
      await newGroup(authority, { scheme, curve }),
      await newGroup(authority, { scheme, curve }),
    ];
    const { agent, store } = await newDevice(authority);
    await expect(agent.adopt({ name, key: await other.newKey() })).rejects.toMatchObject({
      reason: "key-other-group",
    });
    const foreign = await newGroup(authority, { scheme, curve: otherThan(curve) });
    await expect(agent.adopt({ name, key: await foreign.newKey() })).rejects.toThrow(BOTH_CURVES);
    expect(store.bytes).toBeUndefined();
  });
});

describe("enrolling", () => {
  test("is admitted by an allowed endorsement key, or by its certificate", async () => {
    const { name } = await newGroup(authority, { scheme: "daa" });
    const root = makeCa("A maker");
    await admin.allowEndorsements({ name, roots: [root.certificate] });
    for (const hasCertificate of [false, true]) {
      const chip = await createSoftwareSigner({ issuerName: name });
      const key = await endorsementKeyOf(await chip.hello());
      const { agent } = await newDevice(authority, { signer: hostedSigner(() => chip) });
      await expect(agent.enrol({ name })).rejects.toMatchObject({ code: "endorsement-refused" });
      if (!hasCertificate) await admin.allowEndorsements({ name, fingerprints: [key.fingerprint] });
      const certificates = hasCertificate ? [certifyEndorsementKey(root, key)] : undefined;
      await agent.enrol({ name, certificates });
      expect((await agent.attest()).status).toBe("valid");
    }
  });

  test("sends nothing that it could not store", async () => {
    const { name, newToken } = await newGroup(authority);
    const { agent, line, store } = await newDevice(authority);
    store.failing = () => true;
    await expect(agent.enrol({ name, token: await newToken() })).rejects.toThrow("disk full");
    expect([agent.enrolment, line.sentTo("enrolments")]).toEqual([undefined, []]);
  });

  test("takes a new token only once the pending one is refused for good", async () => {
    const { name, newToken, countMembers } = await newGroup(authority);
    const { agent, line } = await newDevice(authority);
    const unknown = agent.enrol({ name, token: "0".repeat(64) });
    await expect(unknown).rejects.toMatchObject({ code: "token-unknown" });
    line.routes.enrolments = async (pass) => {
      const response = await pass();
      return response.ok ? losingReply(pass) : response;
    };
    const [spent, spare] = [await newToken(), await newToken()];
    await expect(agent.enrol({ name, token: spent })).rejects.toThrow("connection reset");
    await expect(agent.enrol({ name, token: spare })).rejects.toThrow("connection reset");
    line.routes = {};
    await agent.enrol({ name, token: spare });
    expect(line.sentTo("enrolments").map(({ body }) => body.token)).not.toContain(spare);

    await agent.enrol({ name, token: spent.toUpperCase() });
    const again = agent.enrol({ name, token: spare });
    await expect(again).rejects.toMatchObject({ reason: "already-enrolled" });
    expect(await countMembers()).toBe(1);
  });

  test("answers a new challenge once the first has expired", async () => {
    const { name } = await newGroup(authority, { scheme: "daa" });
    const { agent, line } = await newDevice(authority, { signer: hosted() });
    const day = 24 * 3600;
    const [{ token }] = (await admin.createTokens({ name, lifetimeSeconds: 30 * day })).tokens;
    line.routes.enrolments = atFirst(() => Promise.reject(new Error("no route")));
    await expect(agent.enrol({ name, token })).rejects.toThrow("no route");
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime(Date.now() + 1000 * 8 * day);
    await agent.enrol({ name });
    expect(line.sentTo("enrolments").map(({ status }) => status)).toEqual([undefined, 422, 201]);
  });

  test("names what is wrong with a call", async () => {
    const { name, newToken } = await newGroup(authority);
    const token = await newToken();
    const { agent, store } = await newDevice(authority);
    const refuses = (call, reason) => expect(call).rejects.toMatchObject({ reason });
    await refuses(agent.enrol({ name }), "token-missing");
    await refuses(agent.enrol({ name, token: token.slice(1) }), "token-malformed");
    await refuses(agent.finishJoin(new Uint8Array(112)), "no-join");
    await expect(agent.enrol({ name, token, caFingerPrint: "" })).rejects.toThrow(TypeError);
    const tpm = await newDevice(authority, { signer: hosted() });
    await refuses(tpm.agent.enrol({ name, token }), "unsupported");

    await agent.beginJoin({ name, token });
    await refuses(agent.respond(new Uint8Array(169)), "no-join");
    await refuses(agent.enrol({ name: "another" }), "other-terms");
    await refuses(agent.enrol({ name, basenames: ["more"] }), "other-terms");
    await refuses(createAgent({ store, signer: hosted() }), "other-signer");
    await agent.enrol({ name });
    await refuses(agent.attest({ payload: new Uint8Array(65_537) }), "too-large");
    await agent.wipe();
    await refuses(agent.attest(), "wiped");
  });
});

describe("attesting again", () => {
  const problem = (code, status, headers) => () =>
    Response.json(
      { type: "", title: "", status, code, detail: code, hint: "" },
      { status, headers },
    );

  test("follows a SigRL that changed while it signed, but not for ever", async () => {
    const group = await newGroup(authority);
    const { agent, line } = await newMember(authority, group);
    const revokingFirst = async (pass) => {
      const { id } = await (await newMember(authority, group)).agent.attest();
      await admin.revokeSignature({ name: group.name, attestation: id });
      return pass();
    };
    line.routes.attestations = atFirst(revokingFirst);
    expect(await agent.attest()).toMatchObject({ status: "valid", checkedLists: { sigRl: 1 } });
    line.routes.attestations = revokingFirst;
    expect((await agent.attest()).status).toBe("list-mismatch");
    expect(line.sentTo("attestations")).toHaveLength(2 + 4);
  });

  test("takes a new challenge after an expired one, and resends after Retry-After", async () => {
    const { agent, line } = await newMember(
      authority,
      await newGroup(authority, { scheme: "daa" }),
    );
    const challengesAnswered = async (route) => {
      line.requests.length = 0;
      line.routes.attestations = route;
      const outcome = await agent.attest().then(
        ({ status }) => status,
        ({ code }) => code,
      );
      const ids = line.sentTo("attestations").map(({ body }) => body.challenge);
      return { outcome, sent: ids.length, challenges: new Set(ids).size };
    };
    const expired = problem("challenge-expired", 410);
    const busy = (seconds) => problem("overloaded", 503, { "retry-after": seconds });
    for (const [route, outcome, sent, challenges] of [
      [atFirst(expired), "valid", 2, 2],
      [expired, "challenge-expired", 4, 4],
      [atFirst(busy("0.001"), 3), "valid", 4, 1],
      [busy("0.001"), "overloaded", 4, 1],
      [busy("3600"), "overloaded", 1, 1],
      [atFirst(problem("challenge-spent", 409)), "valid", 2, 2],
      [problem("group-disabled", 403), "group-disabled", 1, 1],
    ]) {
      expect(await challengesAnswered(route)).toEqual({ outcome, sent, challenges });
    }

    const controller = new AbortController();
    line.routes.challenges = () => {
      setTimeout(() => controller.abort(new Error("enough")));
      return busy("30")();
    };
    await expect(agent.attest({ signal: controller.signal })).rejects.toThrow("enough");
  });
});

describe("a dishonest server", () => {
  test("cannot have a signer begin in a group that the CA did not sign", async () => {
    const group = await newGroup(authority);
    const signer = { kind: "trusting", begin: vi.fn() };
    const { agent, line } = await newDevice(authority, { signer });
    line.routes.key = altering({ publicKey: (await createIssuer()).group });
    const enrolling = agent.enrol({ name: group.name, token: await group.newToken() });
    await expect(enrolling).rejects.toMatchObject({ reason: "file-unsigned" });
    expect(signer.begin).not.toHaveBeenCalled();
  });

  test("cannot change the CA, the group or the basename of an enrolment", async () => {
    const [group, sibling] = [await newGroup(authority), await newGroup(authority)];
    const foreign = await newGroup(await openTestAuthority());
    const { name, ca, caFingerprint, publicKey } = group;
    const token = await group.newToken();
    const { agent, line, store } = await newDevice(authority);
    const theirs = { ca: foreign.ca, publicKey: foreign.publicKey };
    for (const [changes, pins, reason] of [
      [theirs, { ca }, "ca-mismatch"],
      [theirs, { caFingerprint }, "ca-mismatch"],
      [{}, { caFingerprint: "" }, "ca-mismatch"],
      [{ ca: undefined }, {}, "ca-missing"],
      [{ publicKey: foreign.publicKey }, { ca }, "ca-signature"],
      [{ publicKey: sibling.publicKey }, { group: publicKey }, "group-mismatch"],
      [{ basename: utf8("tracker") }, {}, "basename-denied"],
      [{ basename: utf8("tracker") }, { basenames: ["track"] }, "basename-denied"],
    ]) {
      line.routes.key = altering(changes);
      await expect(agent.enrol({ name, token, ...pins })).rejects.toMatchObject({ reason });
    }
    expect([store.bytes, line.sentTo("enrolments")]).toEqual([undefined, []]);

    line.routes.key = altering({ id: sibling.id });
    await agent.beginJoin({ name, token });
    expect(agent.enrolment.groupId).toBe(group.id);
    for (const [changes, reason] of [
      [theirs, "ca-mismatch"],
      [{ publicKey: sibling.publicKey }, "group-mismatch"],
    ]) {
      line.routes.key = altering(changes);
      await expect(agent.enrol({ name })).rejects.toMatchObject({ reason });
    }
  });

  async function expectRefusals({ restart, line }, cases, options) {
    line.requests.length = 0;
    for (const [changes, expected] of cases) {
      line.routes.challenges = altering(changes);
      await expect((await restart()).attest(options)).rejects.toMatchObject(expected);
    }
    expect(line.sentTo("attestations")).toEqual([]);
    line.routes = {};
  }

  test.each(["epid", "daa"])("cannot choose %s's message or basename", async (scheme) => {
    const [group, other] = [await newGroup(authority, { scheme }), await newGroup(authority)];
    const device = await newMember(authority, group, { basenames: ["shop"] });
    const terms = { audience: "rp", nonce: "1" };
    const messageOf = async (changes) => {
      const { message } = await admin.createChallenge({ name: group.name, ...terms, ...changes });
      return { message };
    };
    const { message } = await messageOf({});
    const [mismatch, denied] = [{ reason: "message-mismatch" }, { reason: "basename-denied" }];
    const cases = [
      [await messageOf({ audience: "bank" }), mismatch],
      [await messageOf({ nonce: undefined }), mismatch],
      [await messageOf({ name: other.name }), mismatch],
      [{ message: Uint8Array.of(...message, 0) }, mismatch],
      [{ message: message.subarray(0, -1) }, mismatch],
      [{ message: new Uint8Array() }, mismatch],
      [{ basename: utf8("shop ") }, denied],
      [{ basename: new Uint8Array() }, denied],
    ];
    await expectRefusals(device, cases, terms);
    await expectRefusals(device, [[{ basename: utf8("shop") }, denied]], { basenames: [] });
    expect((await device.agent.attest(terms)).status).toBe("valid");
  });

  test("cannot forge, swap, withhold, rewind, fork or inflate the SigRL", async () => {
    const ca = await createCa();
    const issuer = await createIssuer();
    const publicKey = ca.sign("group", issuer.group);
    const outsider = await createMember({ group: publicKey, key: issuer.issueKey() });
    const listOf = async (version, count, signer = ca, group = publicKey) => {
      const list = await createRevocationList({ kind: "sigRl", group });
      list.add(Array.from({ length: count }, () => ({ signature: outsider.sign("") })));
      list.setVersion(version);
      return { sigRl: signer ? signer.sign("sigRl", list.toBytes()) : list.toBytes() };
    };
    const name = "imported";
    await admin.importGroup({ name, publicKey, ca: ca.certificate, ...(await listOf(5, 1)) });
    const device = await newDevice(authority, { maxSigRlEntries: 2 });
    await device.agent.adopt({ name, key: issuer.issueKey() });

    device.store.failing = () => true;
    await expect(device.agent.attest()).rejects.toThrow("disk full");
    expect(device.line.sentTo("attestations")).toEqual([]);
    device.store.failing = undefined;
    expect((await device.agent.attest()).status).toBe("valid");

    await expectRefusals(device, [
      [await listOf(9, 1, await createCa()), { reason: "ca-signature", input: "sigRl" }],
      [await listOf(9, 1, null), { reason: "file-unsigned" }],
      [await listOf(9, 1, ca, (await createIssuer()).group), { reason: "list-other-group" }],
      [{ sigRl: undefined }, { reason: "list-missing" }],
      [await listOf(4, 1), { reason: "list-older" }],
      [await listOf(5, 1), { reason: "list-conflict" }],
      [{ sigRl: new Uint8Array(300_000) }, { code: "bad-reply" }],
    ]);
    expect((await (await device.restart()).attest()).status).toBe("valid");
    await expectRefusals(device, [
      [await listOf(6, 3), { reason: "too-large" }],
      [{}, { reason: "list-older" }],
    ]);
  });
});

describe("a state of format 1", () => {
  const fixture = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url));
  const chip = () => {
    const secret = new Uint8Array(32).fill(7);
    return hostedSigner((issuerName) =>
      createSoftwareSigner({ issuerName, seed: secret, endorsementKey: secret }),
    );
  };

  async function open(file, signer) {
    const store = memoryStore(fixture(file));
    const { name, group: publicKey, ca } = store.fields;
    await admin.importGroup({ name, publicKey, ca });
    return createAgent({ client: authority.clientWith(), store, signer });
  }

  test("still ends its join, and attests", async () => {
    const agent = await open("joining.state", chip());
    expect(agent.enrolment).toMatchObject({ status: "joining", curve: "fp256bn" });
    await agent.finishJoin(fixture("credential.bin"));
    expect((await agent.attest()).status).toBe("valid");
  });

  test("still holds its key and its newest SigRL", async () => {
    const agent = await open("member.state");
    await expect(agent.attest()).rejects.toMatchObject({ reason: "list-missing" });
    const { snapshot } = JSON.parse(fixture("follower.state"));
    await admin.updateLists({ name: snapshot.name, sigRl: snapshot.sigRl });
    expect(await agent.attest()).toMatchObject({ status: "valid", checkedLists: { sigRl: 1 } });
  });

  test.each([
    ['"version":1,"signer"', '"version":2,"signer"', "format-version"],
    ['"anonattest-agent"', '"another"', "state-damaged"],
    ['"saved":"', '"saved":"?', "state-damaged"],
    ['"version":1,"digest"', '"digest"', "state-damaged"],
    ["}\n", "", "state-damaged"],
  ])("is refused with %j as %j", async (text, replacement, reason) => {
    const store = memoryStore(utf8(fixture("member.state").toString().replace(text, replacement)));
    await expect(createAgent({ store })).rejects.toMatchObject({ reason });
  });
});
