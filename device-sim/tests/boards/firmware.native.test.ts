// The firmware under QEMU, against the SDK's issuer and verifier.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCa, createIssuer, createMember, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { listOf } from "../../../tests/support/lists.ts";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS } from "../../scripts/qemu.mjs";
import { newFlashFile, symbolsOf, withGauges, withQemu } from "../support/boards.ts";

const authority = await createCa();
const issuer = await createIssuer();
const ca = authority.certificate;
const group = authority.sign("group", issuer.group);
const basename = "example.org";
const message = "temperature=21.5";

/** A SigRL of signatures by another member. */
async function sigRlOf(count, version) {
  const revoked = await createMember({ group, key: issuer.issueKey() });
  const items = Array.from({ length: count }, () => ({ signature: revoked.sign("abuse") }));
  return authority.sign("sigRl", await listOf({ kind: "sigRl", group }, items, version));
}

async function verdictOn({ signature }, options) {
  return (await createVerifier({ group, ca, ...options })).verify(signature, message);
}

const sigRl = await sigRlOf(1, 7);

async function joinGroup(device) {
  const { nonce, request } = await device.requestJoin(issuer.createNonce());
  await device.finishJoin(issuer.issueCredential(request, nonce));
}

/** The flash of a new member that holds a key from the factory. */
async function provisionedFlash(board) {
  const flash = newFlashFile();
  await withQemu(board, await buildFirmware(board), { flash }, (device) =>
    device.provision({ ca, group, key: issuer.issueKey() }),
  );
  return flash;
}

describe.each(Object.values(QEMU_BOARDS))("%s", (board) => {
  test("joins, signs against a SigRL, and is the same member after a restart", async () => {
    const elf = await buildFirmware(board);
    const flash = newFlashFile();
    const first = await withQemu(board, elf, { flash }, async (device) => {
      expect(await device.identify()).toMatchObject({
        board,
        state: "blank",
        tickUnit: "instructions",
      });
      await device.provision({ ca, group, basenames: [basename] });
      await joinGroup(device);
      expect(await device.loadSigRl(sigRl)).toEqual({ version: 7, entries: 1 });
      await device.presign({ basename });
      return device.sign(message, { basename });
    });
    const second = await withQemu(board, elf, { flash }, (device) =>
      device.sign(message, { basename }),
    );

    expect([first.presigned, second.presigned]).toEqual([true, false]);
    expect(second.signature).not.toEqual(first.signature);
    const verdict = await verdictOn(first, { basename, sigRl });
    expect(verdict).toMatchObject({ status: "valid", pseudonym: expect.anything() });
    expect(await verdictOn(second, { basename, sigRl })).toEqual(verdict);
  });

  test("stays within the stack that its link reserves", async () => {
    const other = await createMember({ group, key: issuer.issueKey() });
    const lists = {
      sigRl,
      privRl: authority.sign(
        "privRl",
        await listOf({ kind: "privRl", group }, [{ key: issuer.issueKey() }]),
      ),
      verifierRl: await listOf({ kind: "verifierRl", group, basename }, [
        { signature: other.sign(message, { basename }) },
      ]),
    };
    const { stack } = await withGauges(board, async (device) => {
      await device.provision({ ca, group });
      await joinGroup(device);
      await device.provision({
        ca,
        group,
        basenames: "any",
        key: issuer.issueKey({ compressed: true }),
        eraseKey: true,
      });
      await device.loadSigRl(sigRl);
      await device.presign();
      const { signature } = await device.sign(message, { basename });
      const verdict = await device.verify({ group, ca, signature, message, basename, ...lists });
      expect(verdict).toMatchObject({
        status: "valid",
        checkedLists: ["privRl", "sigRl", "verifierRl"],
      });
      await device.benchmark();
    });
    // A gauge that missed the table of powers in GT would be broken.
    expect(stack).toBeGreaterThan(3072);
  });
});

test("the Cortex-M4 signs against a SigRL of 500 entries", async () => {
  const longest = await sigRlOf(500, 1);
  const signed = await withGauges(QEMU_BOARDS["cortex-m4"], async (device) => {
    await device.provision({ ca, group, key: issuer.issueKey() });
    expect(await device.loadSigRl(longest)).toMatchObject({ entries: 500 });
    return device.sign(message);
  });
  expect(await verdictOn(signed, { sigRl: longest })).toMatchObject({ status: "valid" });
});

test("with neither flash nor a generator, a board takes no key", async () => {
  await withQemu("sifive_e", await buildFirmware("sifive_e"), {}, async (device) => {
    const refusal = { code: "no-storage" };
    await expect(device.provision({ ca, group, key: issuer.issueKey() })).rejects.toMatchObject(
      refusal,
    );
    await expect(device.sign(message)).rejects.toMatchObject(refusal);
  });
});

describe("an image for real hardware, given a member's flash", () => {
  /** QEMU loads no file that is larger than the machine's RAM, so this loads it in pieces. */
  function loadersOf(bytes, address) {
    const PIECE = 16384;
    const folder = scratchFolder();
    return Array.from({ length: bytes.length / PIECE }, (_, i) => {
      const file = join(folder, String(i));
      writeFileSync(file, bytes.subarray(i * PIECE, (i + 1) * PIECE));
      return ["-device", `loader,force-raw=on,addr=${address + i * PIECE},file=${file}`];
    }).flat();
  }

  async function withMember(board, machine, use) {
    const elf = await buildFirmware(board);
    const flash = readFileSync(await provisionedFlash(machine));
    const extra = loadersOf(flash, symbolsOf(elf).get("storage_start"));
    await withQemu(machine, elf, { extra }, async (device) => {
      expect(await device.identify()).toMatchObject({ board, state: "member", tickUnit: "cycles" });
      await use(device);
    });
  }

  test("stm32f405 refuses to sign, because QEMU's generator is silent", () =>
    withMember("stm32f405", "netduinoplus2", (device) =>
      expect(device.sign(message)).rejects.toMatchObject({ code: "no-entropy" }),
    ));

  test("hifive1-revb refuses to sign, because QEMU's flash cannot store its counter", () =>
    withMember("hifive1-revb", "sifive_e", (device) =>
      expect(device.sign(message)).rejects.toMatchObject({ code: "storage-failed" }),
    ));
});
