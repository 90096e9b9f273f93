// The firmware for BLS12-381 under QEMU: what it signs, and how much stack that takes.

import { describe, expect, test } from "vitest";
import { ca } from "../../../tests/support/vectors.ts";
import { buildFirmware, CURVE_OPTIONS } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS } from "../../scripts/qemu.mjs";
import { expectSigns } from "../app/fixtures.ts";
import { withGauges } from "../support/boards.ts";
import { basename, GROUPS, message } from "../support/curves.ts";
import { expectSigns as expectSignsWithDaa } from "../support/daa.ts";

const options = CURVE_OPTIONS["bls12-381"];
const { epid, daa } = GROUPS["bls12-381"];

async function useDaa(device, terms) {
  const member = await daa.enrol(device, { ...terms, eraseKey: true });
  await expectSignsWithDaa(member, { of: daa.group, basename });
}

test("the Cortex-M4 runs every command within 16 kB of stack", async () => {
  const sigRl = await epid.sigRlOf(7, 2);
  const { group } = epid;
  const useEveryCommand = async (device) => {
    expect(await device.identify()).toMatchObject({ curve: "bls12-381", hashes: ["sha256"] });
    await device.provision({ ...epid.factory, floor: 1 });
    await device.provision({ ...epid.terms, eraseKey: true });
    await epid.join(device);
    await expectSigns(device, { of: group });
    await device.loadSigRl(sigRl);
    await device.presign();
    const { signature } = await expectSigns(device, { of: group, sigRl, basename, text: message });
    const verdict = await device.verify({ group, ca, signature, message, basename, sigRl });
    expect(verdict.status).toBe("valid");
    await device.benchmark();
    await useDaa(device, daa.whole);
    await device.daa.benchmark();
    await useDaa(device, daa.signer);
  };
  const { stack } = await withGauges(QEMU_BOARDS["cortex-m4"], useEveryCommand, { options });
  expect(stack).toBeLessThanOrEqual(16_000);
  // A gauge that missed the table of powers in GT would be broken.
  expect(stack).toBeGreaterThan(4608);
});

describe.each([QEMU_BOARDS["cortex-m0plus"], QEMU_BOARDS.rv32imac])("%s, with 16 KiB", (board) => {
  const daaOnly = { ...options, FIRMWARE_SCHEMES: "daa;daa-signer" };

  test("is refused EPID when it is configured", () =>
    expect(buildFirmware(board, { options })).rejects.toThrow(
      new RegExp(`needs 24 KiB of RAM, and ${board} has 16 KiB.*FIRMWARE_SCHEMES`, "s"),
    ));

  test("is a whole member of DAA, within the stack that its link reserves", () =>
    withGauges(
      board,
      async (device) => {
        await device.daa.provision(daa.factory);
        await useDaa(device, daa.whole);
      },
      { options: daaOnly },
    ));

  test("is the secure signer alone, within a smaller one", () =>
    withGauges(board, (device) => useDaa(device, daa.signer), {
      options: daaOnly,
      target: "gauged_signer",
    }));
});

test.each([
  [{ ...options, ANONATTEST_ACCELERATOR: "engine" }, "No accelerator serves BLS12-381"],
  [{ FIRMWARE_CURVE: "bn254" }, "choose fp256bn or bls12-381"],
])("CMake refuses %j", (options, words) =>
  expect(buildFirmware("pico", { options })).rejects.toThrow(words),
);
