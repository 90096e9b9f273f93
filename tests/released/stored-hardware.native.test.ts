// Keys that never left their holder: a TPM, and a board that is only ECC-DAA's secure signer.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHost, createVerifier } from "@anonattest/sdk/daa";
import { expect, test } from "vitest";
import { NativeBoard } from "../../device-sim/tests/support/native.ts";
import { anonattest } from "../support/processes.ts";
import { startSwtpm } from "../support/swtpm.ts";
import { copyOfFixtures, FIXTURES, fixturesIn } from "./support.ts";

const statusOf = async (group, signature) =>
  (await createVerifier({ group })).verify(signature, "hello").status;

test("a TPM's key file has the same TPM derive its key again", async () => {
  const cwd = copyOfFixtures("tpm");
  const tpm = await startSwtpm({ state: cwd });
  const group = join(FIXTURES, "daa-fp256bn/pubkey.bin");
  const flags = ["--tpm", tpm.name, "--group", group, "--key", "tpm.key", "--msg", "hello"];
  expect(anonattest(["sign", ...flags, "--out", "sig"], { cwd })).toMatchObject({ exit: 0 });
  expect(await statusOf(readFileSync(group), readFileSync(join(cwd, "sig")))).toBe("valid");
});

test("a signer's flash on BLS12-381 signs for its host", async () => {
  const file = fixturesIn("daa-bls12-381");
  const group = file("pubkey.bin");
  const board = new NativeBoard({ curve: "bls12-381" });
  await board.feed("");
  board.tamper((flash) => flash.set(file("signer.flash.gz")));
  await board.run(async (device) => {
    const host = await createHost({ group, signer: device.daa, state: file("board-host.state") });
    expect(await statusOf(group, await host.sign("hello"))).toBe("valid");
  });
});
