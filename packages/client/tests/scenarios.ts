// What an agent must do with every signer.

import { createAgent } from "@anonattest/client";
import { expect } from "vitest";
import { atFirst, losingReply, memoryStore, newDevice, newGroup, utf8 } from "./support.ts";

const claimsOf = (jwt) => JSON.parse(Buffer.from(jwt.split(".")[1], "base64url").toString());

/** It survives a lost reply and a crash, and then attests until it is revoked. */
export async function expectWholeLife(authority, { scheme, curve }, signer) {
  const admin = authority.client;
  const group = await newGroup(authority, { scheme, curve, basename: utf8("shop") });
  const { name, caFingerprint } = group;
  const { line, store, restart } = await newDevice(authority, { signer });
  const terms = { name, caFingerprint, token: await group.newToken(), basenames: ["shop"] };

  line.routes.enrolments = atFirst((pass, { body }) => {
    expect(store.fields.join.request).toBe(JSON.parse(body).request);
    return losingReply(pass);
  });
  await expect((await restart()).enrol(terms)).rejects.toThrow(/no reply.*connection reset/);
  await expect((await restart()).attest()).rejects.toMatchObject({ reason: "not-enrolled" });
  store.failing = ({ join }) => !join;
  await expect((await restart()).enrol({ name })).rejects.toThrow("disk full");
  store.failing = undefined;
  await (await restart()).enrol(terms);

  const [first, second] = line.sentTo("enrolments");
  expect(second.body).toEqual(first.body);
  expect(await group.countMembers()).toBe(1);
  expect(JSON.stringify(store.fields)).not.toContain(terms.token);

  const agent = await restart();
  expect(agent.enrolment).toEqual({
    status: "enrolled",
    name,
    scheme,
    curve,
    groupId: group.id,
    caFingerprint,
  });
  const { status, id, token } = await agent.attest({ audience: "rp", nonce: "é", payload: "21" });
  expect(status).toBe("valid");
  expect(claimsOf(token)).toMatchObject({ aud: "rp", nonce: "é" });
  expect((await admin.getAttestation({ id })).payload).toEqual(utf8("21"));

  const revoke = scheme === "epid" ? admin.revokeSignature : admin.revokePseudonym;
  await revoke({ name, attestation: id });
  const refusal = scheme === "epid" ? "revoked-signature" : "revoked-pseudonym";
  expect((await agent.attest()).status).toBe(refusal);
  expect(line.sentTo("attestations")).toHaveLength(scheme === "epid" ? 1 : 2);
}

/** Each step has a new agent, with no client. */
export async function expectJoinThroughFiles(authority, { scheme, curve }, signer) {
  const admin = authority.client;
  const { name, publicKey, ca, newToken } = await newGroup(authority, { scheme, curve });
  const [store, token] = [memoryStore(), await newToken()];
  const offline = () => createAgent({ signer, store });
  const begin = async () => (await offline()).beginJoin({ name, group: publicKey, ca, token });

  let { kind, message } = await begin();
  expect(await begin()).toEqual({ kind, message });
  if (kind === "hello") {
    const { challenge } = await admin.beginJoin({ name, token, hello: message });
    message = await (await offline()).respond(challenge);
    expect(await (await offline()).respond(challenge)).toEqual(message);
  }
  const { credential } = await admin.enrol({ name, token, request: message });
  const wrong = credential.map((byte, index) => (index === 70 ? byte ^ 1 : byte));
  await expect((await offline()).finishJoin(wrong)).rejects.toHaveProperty("hint");
  await (await offline()).finishJoin(credential);

  const agent = await createAgent({ signer, store, client: authority.clientWith() });
  expect((await agent.attest()).status).toBe("valid");
}
