// JavaScript frees an array without clearing it. So this keeps every array that the SDK makes, and
// searches them all once their owners are disposed of. Pools only verify, and hold no secret.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test, vi } from "vitest";
import { CURVES, on } from "../../../tests/support/curves.ts";
import {
  asSecrets,
  expectWiped,
  scalarsIn,
  secretBytes,
  secretPoint,
  secretScalar,
} from "../../../tests/support/secrets.ts";

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype);

/** Runs `action`, and gives the buffer of each array that was made or viewed meanwhile. */
async function buffersOf(action) {
  const buffers = new Set<ArrayBufferLike>();
  function keep(array) {
    buffers.add(array.buffer);
    return array;
  }
  const spies = ["slice", "subarray", "map"].map((name) => {
    const original = TYPED_ARRAY[name];
    return vi.spyOn(TYPED_ARRAY, name).mockImplementation(function (...args) {
      return keep(original.apply(this, args));
    });
  });
  const construct = (target, args, subclass) => keep(Reflect.construct(target, args, subclass));
  vi.stubGlobal("Uint8Array", new Proxy(Uint8Array, { construct }));
  try {
    await action();
  } finally {
    vi.unstubAllGlobals();
    for (const spy of spies) spy.mockRestore();
  }
  return [...buffers];
}

/**
 * `scenario(own)` passes to `own` each object and each secret file that the SDK gives it, and returns
 * a way to the secrets. The modules' memories are searched too. The control is the same search
 * before the objects are disposed of, and the files cleared.
 */
async function expectNoCopy(scenario) {
  const owned = [];
  function own(given) {
    owned.push(given);
    return given;
  }
  let secretsOf: () => object;
  const buffers = await buffersOf(async () => (secretsOf = await scenario(own)));
  // A memory that has grown leaves an empty buffer behind.
  const contents = () =>
    Buffer.concat(buffers.filter(({ byteLength }) => byteLength > 0).map((b) => Buffer.from(b)));
  const secrets = secretsOf();
  const erased = contents();
  for (const given of owned) {
    if (ArrayBuffer.isView(given)) given.fill(0);
    else given[Symbol.dispose]();
  }
  return expectWiped({ memory: contents(), erased }, secrets);
}

const lastScalar = (file) => file.subarray(-32);
const expectRejection = (promise) => expect(promise).rejects.toThrow();

describe.each(CURVES)("EPID on %s", (curve) => {
  const [header, point] = on(curve, [0, 64], [12, 48]);
  const partsOf = (key) => ({
    A: secretPoint(key.subarray(header + 16), curve),
    ...asSecrets({ x: key.subarray(-64, -32), f: lastScalar(key) }, curve),
  });

  // This one is first, so that the SDK copies its options while the module loads.
  test("a CA", () =>
    expectNoCopy(async (own) => {
      const key = own(crypto.getRandomValues(new Uint8Array(32)).fill(1, 0, 1));
      const ca = own(await epid.createCa({ key, curve }));
      ca.sign("group", own(await epid.createIssuer({ curve })).group);
      own(ca.exportKey());
      return () => ({ d: secretScalar(key, "p256") });
    }));

  test("an issuer, a join, and a member with its tables and presignatures", async () => {
    const forms = await expectNoCopy(async (own) => {
      const first = own(await epid.createIssuer({ curve }));
      const { group } = first;
      const issuerKey = own(first.exportKey());
      const issuer = own(await epid.createIssuer({ group, key: issuerKey }));
      const secret = own(own(await epid.createJoin({ group })).exportSecret());
      const device = await epid.createJoin({ group, secret });
      const nonce = issuer.createNonce();
      const key = own(
        device.finish(own(issuer.issueCredential(device.createRequest(nonce), nonce))),
      );
      await epid.inspectFile(key);

      const member = own(await epid.createMember({ group, key }));
      for (let i = 0; i < 3; i++) member.sign("");
      const precomputation = own(member.exportPrecomputation());
      own(member.presign());
      return () => ({
        ...partsOf(key),
        gamma: secretScalar(lastScalar(issuerKey), curve),
        "e(A, g2)": secretPoint(precomputation.subarray(-on(curve, 32, 48)), curve),
      });
    });
    // These are in the member's object, and not in a file.
    expect(forms.f).toContain("words");
    expect(forms.A).toContain("limbs");
  });

  test("a presignature that has been spent", async () => {
    const issuer = await epid.createIssuer({ curve });
    const key = issuer.issueKey();
    const member = await epid.createMember({ group: issuer.group, key });
    let presignature: object;
    const [state] = (await buffersOf(() => (presignature = member.presign()))).slice(-1);
    const erased = Buffer.from(Buffer.from(state));
    const signature = member.sign("", { presignature });
    const [c, , sf] = scalarsIn(signature, header + 3 * point, 3);
    const [f] = scalarsIn(lastScalar(key), 0, 1);
    expectWiped({ memory: Buffer.from(state), erased }, asSecrets({ rf: sf - c * f }, curve));
  });

  test("a key that is refused, or given in place of its group", () =>
    expectNoCopy(async (own) => {
      const issuer = own(await epid.createIssuer({ curve }));
      const key = own(issuer.issueKey());
      await expectRejection(epid.createIssuer({ group: issuer.group, key }));
      await expectRejection(epid.createMember({ group: key, key: issuer.group }));
      return () => partsOf(key);
    }));
});

describe.each(CURVES)("DAA on %s", (curve) => {
  const head = on(curve, 1, 12);
  const skOf = (key) => secretScalar(key.subarray(44, 76), curve);
  const partsOf = (key) => ({ sk: skOf(key), A: secretPoint(key.subarray(76 + head), curve) });

  test("an issuer, a bare join, and a member", () =>
    expectNoCopy(async (own) => {
      const first = own(await daa.createIssuer({ curve }));
      const { group } = first;
      const issuerKey = own(first.exportKey());
      const issuer = own(await daa.createIssuer({ group, key: issuerKey }));
      const secret = own(own(await daa.createJoin({ group })).exportSecret());
      const device = await daa.createJoin({ group, secret });
      const credential = own(issuer.issueForRequest(device.createRequest("text"), "text"));
      const key = own(device.finish(credential));
      await daa.inspectFile(key);
      own(await daa.createMember({ group, key })).sign("");
      return () => ({
        ...partsOf(key),
        ...asSecrets({ x: issuerKey.subarray(-64, -32), y: lastScalar(issuerKey) }, curve),
      });
    }));

  // A host keeps its credential, and has no way to be disposed of.
  test("a secure signer, and the blinding that its host gives it", () =>
    expectNoCopy(async (own) => {
      const issuer = own(await daa.createIssuer({ curve, admit: () => true }));
      const first = own(await daa.createSoftwareSigner({ curve, issuerName: "" }));
      const [seed, endorsementKey] = [first.exportSeed(), first.exportEndorsementKey()].map(own);
      const signer = own(await daa.createSoftwareSigner({ issuerName: "", seed, endorsementKey }));
      const host = await daa.createHost({ group: issuer.group, signer });
      await host.join(issuer);

      let blinding: Uint8Array;
      const prove = signer.prove.bind(signer);
      signer.prove = (request) => {
        blinding = own(request.blinding.slice());
        return prove(request);
      };
      await host.sign("");
      const key = own(signer.exportKey());
      return () => ({
        sk: skOf(key),
        seed: secretBytes(lastScalar(seed)),
        ...asSecrets({ ek: lastScalar(endorsementKey), blinding }, curve),
      });
    }));

  test("the MAC key of a join that is still open", () =>
    expectNoCopy(async (own) => {
      const issuer = own(await daa.createIssuer({ curve, admit: () => true }));
      const hello = await own(await daa.createSoftwareSigner({ curve, issuerName: "" })).hello();
      const put = vi.spyOn(Map.prototype, "set");
      await issuer.challenge(hello);
      const [, { pending }] = put.mock.calls.find(([, value]) => value?.pending);
      put.mockRestore();
      return () => ({ macKey: secretBytes(pending.subarray(head + 32, head + 64)) });
    }));

  test("a key that is refused, or given in place of its group", () =>
    expectNoCopy(async (own) => {
      const issuer = own(await daa.createIssuer({ curve }));
      const { group } = issuer;
      const key = own(issuer.issueKey());
      await expectRejection(daa.createIssuer({ group, key }));
      await expectRejection(daa.createMember({ group: key, key: group }));
      return () => partsOf(key);
    }));

  test("a credential that is refused", () =>
    expectNoCopy(async (own) => {
      const issuer = own(await daa.createIssuer({ curve }));
      const { group } = issuer;
      const key = own(issuer.issueKey());
      const credential = key.subarray(76);
      const device = own(await daa.createJoin({ group }));
      expect(() => device.finish(credential)).toThrow();
      const signer = own(await daa.createSoftwareSigner({ curve, issuerName: "" }));
      await expectRejection(signer.accept({ groupKey: group.subarray(0, -96), credential }));
      return () => partsOf(key);
    }));
});
