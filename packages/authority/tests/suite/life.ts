import { describe, expect, test } from "vitest";
import { CURVES, codeOf, enrolDevice, offlineVerifier, refusal, utf8 } from "../support/devices.ts";

const name = "sensors";
const basename = utf8("shop.example");

async function groupOf(open, scheme, curve, count) {
  const { client } = await open({ settings: { workers: 1 } });
  await client.createGroup({ name, scheme, curve, basename });
  const devices = [];
  while (devices.length < count) devices.push(await enrolDevice(client, name));
  for (const device of devices) expect(await device.status()).toBe("valid");
  return { client, devices };
}

export function lifeSuite({ open }) {
  describe.each(CURVES)("the whole life of a group on %s", (curve) => {
    test("EPID", async () => {
      const { client, devices } = await groupOf(open, "epid", curve, 4);
      const [honest, leaked, traced, named] = devices;

      await client.revokeKey({ name, key: leaked.key.slice(), reason: "found on a forum" });
      expect(await leaked.status()).toBe("revoked-key");

      await client.revokeSignature({ name, attestation: (await traced.attest()).id });
      expect(await refusal(traced.attest())).toMatchObject({ reason: "member-listed" });
      const challenge = await client.createChallenge({ name });
      const withoutProofs = await traced.answer({ ...challenge, sigRl: undefined });
      expect(await client.attest(withoutProofs)).toMatchObject({
        status: "list-mismatch",
        sigRlVersions: { signer: 0, verifier: 1 },
      });

      const signature = await named.sign("spam", { basename });
      await client.revokePseudonym({ name, signature, message: utf8("spam") });
      expect(await named.status()).toBe("revoked-pseudonym");

      expect(await honest.attest()).toMatchObject({
        status: "valid",
        checkedLists: { privRl: 1, sigRl: 1, groupRl: 0, verifierRl: 1 },
      });
      const offline = await offlineVerifier(client, name);
      const leakedSignature = await leaked.sign("hello", { basename });
      expect(offline.verify(leakedSignature, "hello").status).toBe("revoked-key");

      await client.createGroup({ name: "neighbour", curve });
      const neighbour = await enrolDevice(client, "neighbour");
      await client.revokeGroup({ name, reason: "issuer key leaked" });
      expect(await honest.attest()).toMatchObject({ status: "revoked-group" });
      expect(await codeOf(client.createTokens({ name }))).toBe("group-revoked");
      expect(await neighbour.attest()).toMatchObject({
        status: "valid",
        checkedLists: { groupRl: 1 },
      });
    });

    test("DAA", async () => {
      const { client, devices } = await groupOf(open, "daa", curve, 3);
      const [honest, leaked, named] = devices;

      await client.revokeKey({ name, key: leaked.key.slice() });
      expect(await leaked.status()).toBe("revoked-key");
      await client.revokePseudonym({ name, attestation: (await named.attest()).id });
      expect(await named.status()).toBe("revoked-pseudonym");
      expect(await honest.attest()).toMatchObject({
        status: "valid",
        checkedLists: { privRl: 1, verifierRl: 1 },
      });
      const offline = await offlineVerifier(client, name);
      const verdicts = [];
      for (const device of devices) {
        verdicts.push(offline.verify(await device.sign("hello", { basename }), "hello").status);
      }
      expect(verdicts).toEqual(["valid", "revoked-key", "revoked-pseudonym"]);

      const attestation = (await honest.attest()).id;
      expect(await codeOf(client.revokeSignature({ name, attestation }))).toBe("not-applicable");
      expect((await refusal(client.revokeGroup({ name }))).hint).toContain("group disable");
      await client.disableGroup({ name });
      expect(await codeOf(honest.attest())).toBe("group-disabled");
      await client.enableGroup({ name });
      expect(await honest.status()).toBe("valid");
    });
  });
}
