// Devices made from the SDK alone, as an outside program would make them.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { expect } from "vitest";

export const SDKS = { epid, daa };
export const SCHEMES = Object.keys(SDKS);
export const { CURVES } = epid;
/** Each scheme on each curve, for `test.each`. */
export const KINDS = CURVES.flatMap((curve) => SCHEMES.map((scheme) => [scheme, curve]));
export const otherThan = (curve) => CURVES.find((other) => other !== curve);
export const BOTH_CURVES = /FP256BN.*BLS12-381|BLS12-381.*FP256BN/;

export const utf8 = (text) => new TextEncoder().encode(text);
export const joined = (...parts) => new Uint8Array(Buffer.concat(parts));

/** The error of a call that must be refused. */
export async function refusal(call) {
  const error = await call.then(
    (value) => expect.unreachable(`not refused: ${JSON.stringify(value)?.slice(0, 200)}`),
    (thrown) => thrown,
  );
  expect(error.hint, error.stack).toBeTruthy();
  return error;
}

export const codeOf = async (call) => (await refusal(call)).code;

export async function newToken(client, name, options) {
  return (await client.createTokens({ name, ...options })).tokens[0].token;
}

/** A join request on a token, and how to finish it. */
export async function requestJoin(client, name, token) {
  const { scheme, publicKey: group, ca } = await client.getGroupKey({ name });
  const join = await SDKS[scheme].createJoin({ group, ca });
  const request = join.createRequest(scheme === "daa" ? token : Buffer.from(token, "hex"));
  return { request, finish: (credential) => join.finish(credential) };
}

export async function deviceWith(client, name, key) {
  const { scheme, publicKey: group, ca } = await client.getGroupKey({ name });
  // Loading a key takes several times as long as signing with it.
  const members = new Map();
  function load(sigRl) {
    const id = sigRl?.join();
    const files = { group, ca, key, ...(sigRl && { sigRl }) };
    if (!members.has(id)) members.set(id, SDKS[scheme].createMember(files));
    return members.get(id);
  }
  const device = {
    key,
    /** Against no SigRL. */
    sign: async (message, options) => (await load()).sign(message, options),
    /** The body of an attestation. */
    async answer({ id, message, sigRl, basename }, payload = utf8("")) {
      const member = await load(sigRl);
      const signature =
        scheme === "daa"
          ? member.sign(payload, { nonce: message, basename })
          : member.sign(joined(message, payload), { basename });
      return { name, challenge: id, signature, payload };
    },
    async attest({ payload, via = client, ...terms } = {}) {
      return via.attest(
        await device.answer(await via.createChallenge({ name, ...terms }), payload),
      );
    },
    status: async (via) => (await device.attest({ via })).status,
  };
  return device;
}

export async function enrolDevice(client, name) {
  const token = await newToken(client, name);
  const { request, finish } = await requestJoin(client, name, token);
  const { credential } = await client.enrol({ name, token, request });
  return deviceWith(client, name, finish(credential));
}

export async function bulkDevices(client, name, count) {
  const { keys } = await client.issueKeys({ name, count });
  return Promise.all(keys.map((key) => deviceWith(client, name, key)));
}

/** A verifier that has only the group's published files. */
export async function offlineVerifier(client, name) {
  const snapshot = await client.getSnapshot({ name });
  const { publicKey: group, ca, basename, privRl, sigRl, groupRl, verifierRl } = snapshot;
  const lists = snapshot.scheme === "epid" ? { sigRl, groupRl } : {};
  return SDKS[snapshot.scheme].createVerifier({
    group,
    ca,
    basename,
    privRl,
    verifierRl,
    ...lists,
  });
}
