// ECC-DAA under QEMU, against the SDK's issuer, host and verifier.

import { describe, expect, test } from "vitest";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS } from "../../scripts/qemu.mjs";
import { newFlashFile, symbolsOf, withGauges, withQemu } from "../support/boards.ts";
import { basename, enrol, expectSigns, FACTORY, nonce, SIGNER, WHOLE } from "../support/daa.ts";

async function useEveryCommand(device, terms) {
  await expectSigns(await enrol(device, { ...terms, eraseKey: true }), { basename, nonce });
  const { sign, signWithBasename } = await device.daa.benchmark();
  expect(signWithBasename).toBeGreaterThan(sign);
}

test.each(Object.values(QEMU_BOARDS))(
  "%s joins and signs in both roles, within the stack that its link reserves",
  (board) =>
    withGauges(board, async (device) => {
      await device.daa.provision(FACTORY);
      await useEveryCommand(device, WHOLE);
      await useEveryCommand(device, SIGNER);
    }),
);

describe("the image with only the secure signer", () => {
  const board = QEMU_BOARDS["cortex-m0plus"];

  test("joins and signs within its smaller stack, and has nothing else", () =>
    withGauges(
      board,
      async (device) => {
        expect((await device.identify()).schemes).toEqual(["daa-signer-fp256bn"]);
        const absent = { code: "unknown-command" };
        await expect(device.daa.provision(WHOLE)).rejects.toMatchObject(absent);
        await expect(device.sign("hello")).rejects.toMatchObject(absent);
        await device.daa.provision({ ...FACTORY, ca: undefined, signerOnly: true });
        await useEveryCommand(device, SIGNER);
      },
      { target: "gauged_signer" },
    ));

  test("links no code for G2, the tower or pairings", async () => {
    const beyondG1 = /g2|fq2_|fq6|fq12|gt_|pairing|miller|epid|_p256/;
    const namesIn = async (target) => [...symbolsOf(await buildFirmware(board, { target })).keys()];
    const found = async (target) => (await namesIn(target)).filter((name) => beyondG1.test(name));
    expect(await found("signer")).toEqual([]);
    expect(await namesIn("signer")).toContain("anonattest_daa_signer_prove");
    for (const part of [/g2/, /fq2_/, /fq12/, /pairing|miller/]) {
      expect(await found("firmware")).toContainEqual(expect.stringMatching(part));
    }
  });

  test("leaves a whole member's flash untouched", async () => {
    const flash = newFlashFile();
    const boot = async (target, use) =>
      withQemu(board, await buildFirmware(board, { target }), { flash }, use);
    await boot("firmware", (device) => device.daa.provision(WHOLE));
    await boot("signer", (device) =>
      expect(device.daa.provision(SIGNER)).rejects.toMatchObject({ code: "storage-format" }),
    );
    expect(await boot("firmware", (device) => device.daa.provision(WHOLE))).toBe("unchanged");
  });
});
