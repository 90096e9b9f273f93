// The Cortex-M4 firmware as a verifier.

import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { casesOf, vectorPath } from "../../../tests/support/vectors.ts";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS } from "../../scripts/qemu.mjs";
import { DeviceError } from "../../src/index.ts";
import { newFlashFile, startQemu, withGauges } from "../support/boards.ts";

const cases = ["manifest.json", "stricter.json"].map(vectorPath).flatMap(casesOf);
const board = QEMU_BOARDS["cortex-m4"];
const device = await startQemu(board, await buildFirmware(board), { flash: newFlashFile() });
afterAll(() => device.close());

test("every case is here, in all four hashes", () => {
  expect(cases).toHaveLength(85);
});

/** A group or list that does not load is an error, whose code is the status. */
const verdictOf = (verifier, request) =>
  verifier.verify(request).catch((error) => {
    if (!(error instanceof DeviceError)) throw error;
    return { status: error.code };
  });

test.each(cases)("$name is $status", async ({ paths, status }) => {
  const files = Object.entries(paths).map(([field, path]) => [field, readFileSync(path)]);
  const { sig: signature, msg: message, ...others } = Object.fromEntries(files);
  const request = { signature, message, ...others };
  const isSlowOnTheUart = message.length > 10_000;
  const verdict = isSlowOnTheUart
    ? await withGauges(board, (piped) => verdictOf(piped, request))
    : await verdictOf(device, request);
  expect(verdict.status).toBe(status);
});
