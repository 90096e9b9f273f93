// Whatever depends on the curve, on each: sizes, layouts, and the files of the other.

import { createSoftwareSigner } from "@anonattest/sdk/daa";
import { CURVES, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { listOf } from "../../../tests/support/lists.js";
import { ca, flipBit } from "../../../tests/support/vectors.js";
import { curveOfFlash } from "../../src/index.js";
import { encodeBody, field } from "../../src/protocol/body.js";
import { COMMANDS } from "../../src/protocol/constants.js";
import { Session } from "../../src/protocol/session.js";
import { basename, GROUPS, message } from "../support/curves.js";
import { expectSigns as expectSignsWithDaa } from "../support/daa.js";
import { NativeBoard } from "../support/native.js";
import {
  bankIn,
  expectRefusal,
  expectSigns,
  GEOMETRIES,
  holdsPartOf,
  provisioned,
  seed,
  signedAgain,
} from "./fixtures.js";

/** As docs/device-protocol.md gives them. */
const LAYOUTS = {
  fp256bn: {
    listOffset: 1232,
    marks: 2996,
    entryBytes: 128,
    afterEntries: 64,
    daa: [1116, 1149],
    ramBytes: 2688,
  },
  "bls12-381": {
    listOffset: 1180,
    marks: 3720,
    entryBytes: 96,
    afterEntries: 68,
    daa: [1062, 1095],
    ramBytes: 3456,
  },
};

describe.each(CURVES)("%s", (curve) => {
  const { epid, daa } = GROUPS[curve];
  const otherCurve = CURVES.find((name) => name !== curve);
  const other = GROUPS[otherCurve];
  const layout = LAYOUTS[curve];
  const of = epid.group;
  const onNewBoard = (use) => {
    const board = new NativeBoard({ curve });
    return board.run((device) => use(device, board));
  };

  describe("EPID", () => {
    test("joins across a restart, and signs against a list under a basename", async () => {
      const board = await provisioned(epid.terms, { curve });
      const { nonce } = await board.run((device) => device.requestJoin(epid.issuer.createNonce()));
      const sigRl = await epid.sigRlOf(3, 2);
      await board.run(async (device) => {
        const credential = epid.issuer.issueCredential((await device.requestJoin()).request, nonce);
        for (const bit of [8 * 6, 8 * 8, 8 * 9, 8 * credential.length - 8]) {
          await expect(device.finishJoin(flipBit(credential, bit))).rejects.toHaveProperty(
            "result",
          );
        }
        await device.finishJoin(credential);
        await device.loadSigRl(sigRl);
      });
      await board.run(async (device) => {
        expect(await device.identify()).toMatchObject({
          curve,
          scheme: `epid-${curve}`,
          schemes: [`epid-${curve}`, `daa-${curve}`, `daa-signer-${curve}`],
          groupId: epid.issuer.groupId,
          sigRl: { version: 3, entries: 2 },
          limits: { ramBytes: layout.ramBytes },
        });
        await device.presign({ basename });
        expect((await expectSigns(device, { of, sigRl, basename })).presigned).toBe(true);
        await expectSigns(device, { of, sigRl, text: Buffer.alloc(5000, 1) });
        expect(Object.values(await device.benchmark())).toHaveLength(4);
      });
    });

    test.each([
      ["with its precomputation and a full policy", {}],
      ["alone", { precomputation: undefined }],
    ])("takes a factory key %s, and a repeat changes nothing", async (_, change) => {
      const basenames = Array.from({ length: 16 }, (_, i) => `name ${i}`);
      const board = await provisioned({ ...epid.factory, basenames, ...change }, { curve });
      await board.run(async (device) => {
        await expectSigns(device, { of, basename: "name 15" });
        const group = epid.authority.sign("group", epid.issuer.group);
        expect(await device.provision({ ...epid.factory, basenames, group })).toBe("unchanged");
      });
      expect(holdsPartOf(Buffer.concat(board.sent), epid.factory.key.subarray(-32))).toBe(false);
    });

    test("refuses bad files, and keeps its key and its list", async () => {
      const [older, sigRl, newer] = await Promise.all([4, 5, 6].map((n) => epid.sigRlOf(n, 2)));
      const { key, precomputation } = epid.factory;
      const board = await provisioned(epid.factory, { curve });
      await board.run(async (device) => {
        await device.loadSigRl(sigRl);
        for (const [file, refusal] of [
          [older, "LIST_OLDER"],
          [await epid.sigRlOf(5, 2), "LIST_CONFLICT"],
          [flipBit(newer, 8 * 50), "CA_SIGNATURE"],
          [signedAgain(flipBit(newer, 8 * 50)), "LIST_ENTRY"],
          [await epid.sigRlOf(6, 1).then((list) => list.subarray(0, 20)), "FILE_SIZE"],
        ]) {
          await expectRefusal(device.loadSigRl(file), refusal);
        }
        for (const [change, refusal] of [
          [{ group: epid.issuer.group }, "FILE_UNSIGNED"],
          [{ key: key.subarray(0, -1) }, "KEY_SIZE"],
          [{ key: Buffer.concat([key, key]), precomputation: undefined }, "KEY_SIZE"],
          [{ key: flipBit(key, 8 * key.length - 1) }, "KEY_INVALID"],
          [{ precomputation: flipBit(precomputation, 800) }, "PRECOMPUTATION"],
        ]) {
          const request = { ...epid.factory, floor: 1, eraseKey: true, ...change };
          await expectRefusal(device.provision(request), refusal);
        }
        await expectSigns(device, { of, sigRl });
      });
    });

    test("notices damage to the end of its list, and signs nothing once it is listed", async () => {
      const board = await provisioned(epid.factory, { curve });
      const sigRl = await epid.sigRlOf(1, 2);
      await board.run(async (device) => {
        await device.loadSigRl(sigRl);
        board.tamper((flash) => {
          flash[
            bankIn(flash).readUInt32BE(layout.listOffset) + sigRl.length - layout.afterEntries - 1
          ] ^= 1;
        });
        await expectRefusal(device.sign(message), "sig-rl-damaged");
        await device.loadSigRl(await epid.sigRlOf(2, 1, epid.member));
        await expectRefusal(device.sign(message), "MEMBER_LISTED");
      });
    });

    test("holds 500 entries in each slot, and no more", async () => {
      const one = await epid.sigRlOf(1, 1);
      const end = -layout.afterEntries;
      const entry = one.subarray(end - layout.entryBytes, end);
      const repeated = (version, count) => {
        const head = Buffer.from(one.subarray(0, end - layout.entryBytes));
        head.writeUInt32BE(version, head.length - 8);
        head.writeUInt32BE(count, head.length - 4);
        return signedAgain(Buffer.concat([head, ...Array(count).fill(entry), one.subarray(end)]));
      };
      const board = await provisioned(epid.factory, { curve, ...GEOMETRIES[0] });
      await board.run(async (device) => {
        for (const version of [1, 2]) {
          expect(await device.loadSigRl(repeated(version, 500))).toEqual({ version, entries: 500 });
          expect((await device.identify()).refusal).toBeUndefined();
        }
        await expect(device.loadSigRl(repeated(3, 501))).rejects.toThrow("has 501 entries");
      });
    });

    test("moves its record when the bank is full of marks", async () => {
      const board = await provisioned(epid.factory, { curve });
      board.tamper((flash) => bankIn(flash).fill(0, layout.marks));
      await board.run((device) => expectSigns(device, { of }));
      const marks = bankIn(board.flash()).subarray(layout.marks, layout.marks + 8);
      expect(marks.toString("hex")).toBe("00000000ffffffff");
    });

    test("verifies as the SDK does, with each list", () =>
      onNewBoard(async (device) => {
        const signature = epid.member.sign(message, { basename });
        const signed = async (kind, options, items) =>
          epid.authority.sign(kind, await listOf({ kind, ...options }, items));
        const cases = {
          valid: {},
          invalid: { basename: "other" },
          "revoked-key": {
            privRl: await signed("privRl", { group: of }, [{ key: epid.factory.key }]),
          },
          "revoked-group": {
            groupRl: await signed("groupRl", { curve }, [{ groupId: epid.issuer.groupId }]),
          },
          "revoked-pseudonym": {
            verifierRl: await listOf({ kind: "verifierRl", group: of, basename }, [{ signature }]),
          },
          "list-mismatch": { sigRl: await epid.sigRlOf(1, 1) },
        };
        for (const [status, change] of Object.entries(cases)) {
          const files = { group: of, ca, basename, ...change };
          expect((await createVerifier(files)).verify(signature, message).status).toBe(status);
          expect((await device.verify({ ...files, signature, message })).status).toBe(status);
        }
      }));
  });

  describe("DAA", () => {
    test.each([
      ["whole", `daa-${curve}`],
      ["signer", `daa-signer-${curve}`],
    ])("a %s joins with the key that the SDK derives, and signs", (role, scheme) =>
      onNewBoard(async (device, board) => {
        await device.daa.provision(daa[role]);
        const hello = await device.daa.hello();
        const { issuerName } = daa[role];
        const template = await createSoftwareSigner({ curve, issuerName });
        const [endorsementKey, seed] = [template.exportEndorsementKey(), template.exportSeed()];
        for (const [i, file] of [endorsementKey, seed].entries()) {
          file.set(bankIn(board.flash()).subarray(layout.daa[i]).subarray(0, 32), file.length - 32);
        }
        const twin = await createSoftwareSigner({ issuerName, seed, endorsementKey });
        expect(await twin.hello()).toEqual(hello);

        const member = await daa.enrol(device, daa[role]);
        expect(await device.identify()).toMatchObject({ scheme, groupId: daa.issuer.groupId });
        await expectSignsWithDaa(member, { of: daa.group });
        await expectSignsWithDaa(member, { of: daa.group, basename, nonce: seed });
        expect((await device.daa.benchmark()).sign).toBeGreaterThan(0);
      }),
    );

    test("takes a factory key as one file, or bare beside its credential", async () => {
      const file = daa.factory.key;
      const [secret, credential] = [file.subarray(44, 76), file.subarray(76)];
      const header = curve === "fp256bn" ? [] : file.subarray(0, 12).with(9, 19);
      for (const files of [{}, { key: Uint8Array.of(...header, ...secret), credential }]) {
        await onNewBoard(async (device) => {
          await device.daa.provision({ ...daa.factory, ...files });
          await expectSignsWithDaa(device.daa, { of: daa.group });
        });
      }
    });

    test("a signer takes no credential for a group", () =>
      onNewBoard(async (device) => {
        const group = daa.factory.key.subarray(76, -64);
        await expect(device.daa.provision({ ...daa.signer, group })).rejects.toMatchObject({
          code: "malformed",
        });
      }));
  });

  describe(`and ${otherCurve}`, () => {
    const bothCurves = expect.stringMatching(/^(?=.*FP256BN)(?=.*BLS12-381)/);

    test("the client names both for each file of the other", async () => {
      const sigRl = await other.epid.sigRlOf(1, 1);
      const signature = epid.member.sign(message);
      const { key, precomputation } = other.epid.factory;
      const challenge = await other.daa.issuer.challenge(
        await (await createSoftwareSigner({ curve: otherCurve, issuerName: "" })).hello(),
      );
      await onNewBoard(async (device) => {
        for (const [input, call] of [
          ["group", device.provision(other.epid.terms)],
          ["key", device.provision({ ...epid.terms, key })],
          ["precomputation", device.provision({ ...epid.factory, precomputation })],
          ["credential", device.finishJoin(key.subarray(0, -32))],
          ["sigRl", device.loadSigRl(sigRl)],
          ["sigRl", device.checkSizes({ sigRl })],
          ["sigRl", device.verify({ group: of, signature, message, sigRl })],
          ["group", device.daa.provision(other.daa.whole)],
          ["group", device.daa.provision(other.daa.signer)],
          ["key", device.daa.provision({ ...daa.factory, key: other.daa.factory.key })],
          ["challenge", device.daa.respond({ challenge })],
        ].map(([input, call]) => [input, call.catch((error) => error)])) {
          expect(await call).toMatchObject({ code: "other-curve", input, message: bothCurves });
        }
        const foreign = other.epid.member.sign(message);
        expect(await device.verify({ group: of, signature: foreign, message })).toMatchObject({
          status: "malformed",
          explanation: bothCurves,
        });
      });
    });

    test("the firmware refuses the other's groups from a host that does not check", async () => {
      const board = new NativeBoard({ curve });
      await board.run(async (device, link) => {
        const issuerName = "Example";
        for (const [name, values] of Object.entries({
          provision: { ca, group: other.epid.group },
          daaProvision: { ca, group: other.daa.group, issuerName },
          daaProvisionSigner: { group: other.daa.issuer.group, issuerName },
        })) {
          const body = encodeBody(Object.entries({ ...values, seed }).map((one) => field(...one)));
          const request = {
            command: COMMANDS[name],
            body,
            workMs: 60_000,
            read: ({ code }) => code,
          };
          expect((await new Session(link).request(request)) >> 8, name).toBe(8); // malformed
        }
        expect((await device.identify()).state).toBe("blank");
      });
    });

    test.each([
      ["an EPID member", (device) => device.provision(epid.factory)],
      ["a DAA member", (device) => device.daa.provision(daa.factory)],
      ["a DAA signer", (device) => daa.enrol(device, daa.signer)],
    ])("the other's firmware leaves the flash of %s alone", async (_, prepare) => {
      for (const geometry of GEOMETRIES) {
        const board = new NativeBoard({ curve, ...geometry });
        await board.run(prepare);
        const before = board.snapshot();
        const intrude = async (device) => {
          const identity = await device.identify();
          expect(identity).toMatchObject({ curve: otherCurve, refusal: "storage-format" });
          const erasing = { eraseKey: true };
          await expectRefusal(
            device.provision({ ...other.epid.terms, ...erasing }),
            "storage-format",
          );
          await expectRefusal(
            device.daa.provision({ ...other.daa.signer, ...erasing }),
            "storage-format",
          );
          await expectRefusal(device.sign(message), "storage-format");
          const staged = { group: other.epid.group, signature: seed, message: "m".repeat(5000) };
          await expectRefusal(device.verify(staged), "too-large");
        };
        await board.run(intrude, { curve: otherCurve });
        expect(board.snapshot().equals(before)).toBe(true);
      }
    });

    test("nor does it tidy up after a power cut, or take that flash for its own", async () => {
      const board = await provisioned(epid.factory, { curve });
      const start = board.snapshot();
      const change = (device) => device.provision({ ...epid.terms, floor: 1, eraseKey: true });
      const isCutAt = (faultAt) =>
        board.run(change, { faultAt, tear: "some" }).then(
          () => false,
          () => true,
        );
      let cuts = 0;
      for (; await isCutAt(cuts + 1); cuts++, board.restore(start)) {
        const torn = board.snapshot();
        expect(curveOfFlash(board.flash())).toBe(curve);
        await board.feed("", { curve: otherCurve });
        expect(board.snapshot().equals(torn)).toBe(true);
        const { state, floor } = await board.run((device) => device.identify());
        expect(["member 0", "provisioned 1"]).toContain(`${state} ${floor}`);
      }
      expect(cuts).toBeGreaterThan(10);
    });
  });
});
