// What the command line wrote: a sample's folder, and the files of its devices and its verifier.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent, createClient } from "@anonattest/client";
import { expect, test } from "vitest";
import { anonattest, CLI, startAnonattest, USER_ENV } from "../support/processes.ts";
import { startSample } from "../support/sample.ts";
import { copyOfFixtures, FIXTURES } from "./support.ts";

const GROUPS = ["daa-bls12-381", "daa-fp256bn", "epid-bls12-381", "epid-fp256bn"];

test("a store, its master key, its sample and its devices' states all work on", async () => {
  const cwd = copyOfFixtures("service");
  const read = (name) => readFileSync(join(cwd, name));
  const since = Date.now();
  const serve = [CLI, "serve", "--sample", "--data", "sample", "--port", "0", "--workers", "0"];
  const { url, client, stop } = await startSample(process.execPath, serve, { cwd, env: USER_ENV });
  const run = (line) => startAnonattest([...line.split(" "), "--server", url], { cwd });

  for (const name of GROUPS) {
    const store = { load: () => read(`${name}.json`), save() {} };
    expect((await (await createAgent({ client, store })).attest()).status, name).toBe("valid");
  }
  const board = await run("attest --state board.json --flash board.flash --accelerator engine");
  expect(board.stdout, board.stderr).toMatch(/^valid\n/);

  const followed = await run("follow daa-bls12-381 --ca followed/cacert.bin --out followed");
  expect(followed.exit, followed.stderr).toBe(0);
  const verify =
    "verify --group followed/pubkey.bin --ca followed/cacert.bin --priv-rl followed/privrl.bin --sig revoked.sig --msg hello";
  expect(anonattest(verify.split(" "), { cwd }).stdout).toMatch(/^revoked-key\n/);

  const reader = createClient({ url, token: String(read("access.token")).trim() });
  async function hasAttested(name) {
    const { items } = await reader.listAttestations({ name, status: "valid" });
    return items.some(({ at }) => Date.parse(at) >= since && Date.parse(at) <= Date.now());
  }
  // The sample's devices attest with the keys that they had, and so none enrols again.
  for (const [name, members] of Object.entries({ thermostats: 10, "door-locks": 6 })) {
    await expect.poll(() => hasAttested(name), { timeout: 300_000, interval: 250 }).toBe(true);
    expect(await reader.getGroup({ name })).toMatchObject({ members });
  }
  expect(await stop("SIGINT")).toBe(0);
});

test.each(["asm", "hex", "binary", "disassembly"])("a program as %s still pairs", (form) => {
  const args = ["eta", "run", join(FIXTURES, `eta/pairing.${form}`), "--m", "47"];
  expect(anonattest(args).stdout).toContain("bank G holds: the library's pairing e(p, q)");
});
