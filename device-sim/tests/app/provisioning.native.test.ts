import { createCa, createIssuer, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { ca, flipBit, group, key, message, vector } from "../../../tests/support/vectors.js";
import { NativeBoard } from "../support/native.js";
import {
  authority,
  expectRefusal,
  expectSigns,
  FACTORY,
  holdsPartOf,
  issuer,
  joinSecretOf,
  nonce,
  precomputation,
  provisioned,
  sha256,
  sigRlOf,
  strangers,
  TERMS,
} from "./fixtures.js";

const bareGroup = vector("sha256/group-bare.bin");
const otherCa = await createCa();
const otherIssuer = await createIssuer();
const names = (count) => Array.from({ length: count }, (_, i) => `name ${i}`);

describe("provisioning", () => {
  test("refuses bad input, and loses nothing", async () => {
    const board = await provisioned();
    const erases = board.erases();
    await board.run(async (device) => {
      for (const [change, refusal] of [
        [{ ca: otherCa.certificate }, "CA_SIGNATURE"],
        [{ ca: ca.subarray(1) }, "CA_CERTIFICATE"],
        [{ ca: new Uint8Array(0) }, "CA_CERTIFICATE"],
        [{ group: flipBit(group, 8 * group.length - 1) }, "CA_SIGNATURE"],
        [{ group: bareGroup }, "FILE_UNSIGNED"],
        [{ group: group.subarray(1) }, "FILE_SIZE"],
        [{ seed: Buffer.alloc(32, 7) }, "ENTROPY"],
        [{ key: key.subarray(1) }, "KEY_SIZE"],
        [{ key: Buffer.concat([key, key]), precomputation: undefined }, "KEY_SIZE"],
        [{ key: otherIssuer.issueKey() }, "KEY_OTHER_GROUP"],
        [{ key: flipBit(key, 8 * key.length - 1) }, "KEY_INVALID"],
        [{ precomputation: flipBit(precomputation, 800) }, "PRECOMPUTATION"],
        [{ eraseKey: false }, "key-present"],
      ]) {
        const request = { ...FACTORY, floor: 1, eraseKey: true, ...change };
        await expectRefusal(device.provision(request), refusal);
        await expectSigns(device);
      }
    });
    expect(board.erases()).toEqual(erases);
  });

  test.each([
    ["CA", { ca: otherCa.certificate, group: otherCa.sign("group", bareGroup) }],
    ["group", { group: authority.sign("group", otherIssuer.group) }],
    ["floor, upwards", { floor: 3 }],
    ["floor, downwards", { floor: 1 }],
    ["policy, to any", { basenames: "any" }],
    ["policy, to none", { basenames: [] }],
    ["policy, by one more", { basenames: ["a", "b", "c"] }],
    ["policy, by one other", { basenames: ["a", "c"] }],
  ])("erases the key and the list on a change of %s", async (_, change) => {
    const terms = { ...TERMS, floor: 2, basenames: ["a", "b"] };
    const board = await provisioned({ ...FACTORY, ...terms });
    expect(holdsPartOf(board.flash(), key.subarray(16))).toBe(true);
    await board.run(async (device) => {
      await device.loadSigRl(sigRlOf(5, []));
      await device.sign(message);
      expect(await device.provision({ ...terms, ...change, eraseKey: true })).toBe("erased");
      expect(holdsPartOf(board.flash(), key.subarray(16))).toBe(false);
      expect(holdsPartOf(board.flash(), precomputation)).toBe(false);
      expect((await device.identify()).sigRl).toBeUndefined();
      await expectRefusal(device.sign(message), "no-key");
      expect(await device.provision(terms)).toBe("stored");
      await expectRefusal(device.sign(message), "no-key");
    });
  });

  test("erases the key of a device that had no basename and is to take any", async () => {
    const looser = { ...TERMS, basenames: "any", eraseKey: true };
    const board = await provisioned();
    expect(await board.run((device) => device.provision(looser))).toBe("erased");
  });

  test("changes nothing when it is repeated, in any form", async () => {
    const terms = { ...TERMS, floor: 2, basenames: ["a", "b"], eraseKey: true };
    const board = await provisioned({ ...FACTORY, ...terms });
    await board.run(async (device) => {
      await device.loadSigRl(sigRlOf(5, strangers(1)));
      await device.sign(message);
      const before = board.snapshot();
      const again = await createCa({ key: authority.exportKey() });
      for (const form of [
        {},
        { key },
        { key, precomputation },
        { seed: sha256("another") },
        { basenames: ["b", "a", "b"] },
        { ca: again.certificate, group: again.sign("group", bareGroup) },
      ]) {
        expect(await device.provision({ ...terms, ...form })).toBe("unchanged");
      }
      expect(board.snapshot().equals(before)).toBe(true);
    });
  });

  test("cannot replace the key under the same terms", async () => {
    const board = await provisioned();
    const another = { ...TERMS, key: issuer.issueKey(), eraseKey: true };
    const before = board.snapshot();
    await board.run((device) => expectRefusal(device.provision(another), "key-present"));
    expect(board.snapshot().equals(before)).toBe(true);
  });

  test("signs with the new key at once, and keeps no trace of the old", async () => {
    const board = await provisioned();
    const of = authority.sign("group", otherIssuer.group);
    await board.run(async (device) => {
      await device.presign();
      await device.provision({ ...TERMS, group: of, key: otherIssuer.issueKey(), eraseKey: true });
      await expectSigns(device, { of });
    });
    expect(holdsPartOf(board.flash(), key.subarray(16))).toBe(false);
  });

  test("adds a key to the same terms, and keeps their list", async () => {
    const sigRl = sigRlOf(4, strangers(1));
    const board = await provisioned(TERMS);
    await board.run((device) => device.loadSigRl(sigRl));
    await board.run(async (device) => {
      expect(await device.provision(FACTORY)).toBe("stored");
      await expectSigns(device, { sigRl });
    });
  });

  test("repairs a wrong precomputation", async () => {
    const wrong = vector("sha256/member-split-precomp.bin");
    const board = await provisioned({ ...FACTORY, precomputation: wrong });
    const verifier = await createVerifier({ group });
    await board.run(async (device) => {
      const { signature } = await device.sign(message);
      expect(verifier.verify(signature, message).status).toBe("invalid");
      expect(await device.provision(FACTORY)).toBe("stored");
      await expectSigns(device);
    });
  });

  test("takes a full policy beside a key and its precomputation", async () => {
    const board = await provisioned({ ...FACTORY, basenames: names(16) });
    await board.run((device) => expectSigns(device, { basename: "name 15" }));
  });
});

describe("a join", () => {
  const laterNonce = sha256("later");

  test("needs terms, and a request before its credential", async () => {
    await new NativeBoard().run(async (device) => {
      await expectRefusal(device.requestJoin(nonce), "not-provisioned");
      await device.provision(TERMS);
      await expectRefusal(device.requestJoin(), "no-join");
      await expectRefusal(device.finishJoin(key.subarray(0, 112)), "no-join");
    });
  });

  test("repeats its request after a restart, without a write", async () => {
    const board = await provisioned(TERMS);
    const first = await board.run((device) => device.requestJoin(nonce));
    const before = board.snapshot();
    await board.run(async (device) => {
      expect(await device.requestJoin(nonce)).toEqual(first);
      expect(await device.requestJoin()).toEqual(first);
      expect(await device.provision(TERMS)).toBe("unchanged");
    });
    expect(board.snapshot().equals(before)).toBe(true);
  });

  test("takes a credential for an earlier nonce, after wrong ones, and then does not show which", async () => {
    const board = await provisioned(TERMS);
    await board.run(async (device) => {
      const credential = issuer.issueCredential((await device.requestJoin(nonce)).request, nonce);
      const later = await device.requestJoin(laterNonce);
      const second = issuer.issueCredential(later.request, laterNonce);
      await expectRefusal(device.finishJoin(key.subarray(0, 112)), "KEY_INVALID");
      await expectRefusal(device.finishJoin(key), "KEY_SIZE");
      await device.finishJoin(credential);
      await expectRefusal(device.finishJoin(credential), "key-present");
      await expectRefusal(device.finishJoin(second), "key-present");
      await expectRefusal(device.requestJoin(nonce), "key-present");
      await expectSigns(device);
    });
  });

  test.each([
    ["other terms", { ...TERMS, floor: 1 }],
    ["a factory's key", FACTORY],
  ])("is erased by %s, if the host allows it", async (_, options) => {
    const board = await provisioned(TERMS);
    await board.run(async (device) => {
      await device.requestJoin(nonce);
      const secret = joinSecretOf(board);
      await expectRefusal(device.provision(options), "key-present");
      expect(await device.provision({ ...options, eraseKey: true })).toBe("erased");
      expect(holdsPartOf(board.flash(), secret)).toBe(false);
    });
  });
});
