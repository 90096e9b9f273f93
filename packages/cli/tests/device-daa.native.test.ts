// The device commands with ECC-DAA: on the native firmware behind a socket, and on the simulator.

import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createIssuer } from "@anonattest/sdk/daa";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { plugIn } from "../../../device-sim/tests/support/socat.ts";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const TERMS = "--group pubkey.bin --ca cacert.bin";
const SIGNED = "--group pubkey.bin --msg hello --nonce 0102";
const demo = scratchFolder();
let cwd: string;
let target: string[];

beforeAll(() => expect(warmAnonattest(["demo", "--scheme", "daa", "--out", demo]).exit).toBe(0));
beforeEach(() => {
  cwd = scratchFolder();
  cpSync(demo, cwd, { recursive: true });
  target = [];
});

const connect = async () => {
  target = ["--socket", (await plugIn("socket", {})).path];
};
const read = (name) => readFileSync(join(cwd, name));
const device = (line) => warmAnonattest(["device", ...line.split(" "), ...target], { cwd });
const verify = (line) =>
  warmAnonattest(["verify", "--sig", "out.sig", ...line.split(" ")], { cwd });

function json(line) {
  const { exit, stdout, stderr } = device(`${line} --json`);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  return JSON.parse(stdout);
}

function expectFailure(line, exit, words) {
  expect(device(line), line).toMatchObject({ exit, stderr: expect.stringMatching(words) });
}

test("a whole member joins in steps, signs within its policy, and gives up its key", async () => {
  await connect();
  expect(json(`provision ${TERMS} --allow-basename shop --counter 4`).outcome).toBe("stored");
  const { endorsementKey } = json("join --group pubkey.bin --out hello");
  const issuer = await createIssuer({
    group: read("pubkey.bin"),
    key: read("issuer-key.bin"),
    admit: ({ fingerprint }) => fingerprint === endorsementKey,
  });
  writeFileSync(join(cwd, "challenge"), await issuer.challenge(read("hello")));
  json("join --group pubkey.bin --challenge challenge --out response");
  writeFileSync(join(cwd, "credential"), await issuer.issueCredential(read("response")));
  expect(json("join --group pubkey.bin --credential credential").state).toBe("member");
  expect(device("identify").stdout).toMatch(/scheme: daa-fp256bn\n.*\ncounter: 4\n/);

  expect(json(`sign ${SIGNED} --basename shop --out out.sig`).signatureBytes).toBe(421);
  expect(verify(`${SIGNED} --basename shop`).exit).toBe(0);
  expectFailure("sign --group pubkey.bin --msg hello --raw --out raw.sig", 9, /--allow-raw/);
  expectFailure("sign --msg hello --out raw.sig", 9, /give the device's --group/);
  expect(existsSync(join(cwd, "raw.sig"))).toBe(false);
  expect(device("benchmark").stdout).toMatch(/sign with a basename: .*\nverify: /);

  const same = `provision ${TERMS} --allow-basename shop`;
  expectFailure(same, 9, /--erase-key/);
  expect(json(`${same} --keep-seed`)).toMatchObject({ outcome: "erased", state: "joining" });
  expect(json(`${same} --erase-key`)).toMatchObject({ outcome: "erased", state: "provisioned" });
});

test("the secure signer joins and signs with the command as its host", async () => {
  await connect();
  json(`provision ${TERMS} --signer-only --allow-raw`);
  const joining = "join --group pubkey.bin --issuer-key issuer-key.bin";
  expectFailure(joining, 64, /--out is missing/);
  expect(json(`${joining} --out host.key`).state).toBe("member");
  expect(statSync(join(cwd, "host.key")).mode & 0o777).toBe(0o600);
  const raw = "--group pubkey.bin --msg hello --raw";
  expectFailure(`sign ${raw} --out out.sig`, 64, /--key is missing/);
  expect(json(`sign ${raw} --key host.key --out out.sig`).ticks).toBeGreaterThan(0);
  expect(verify(raw).exit).toBe(0);
});

test("a device takes a factory key, and no flag of the other scheme", async () => {
  await connect();
  expectFailure(`provision ${TERMS} --floor 1`, 64, /--floor/);
  const epid = `--group ${vectorPath("sha256/group.bin")} --ca ${vectorPath("ca.bin")}`;
  expectFailure(`provision ${epid} --allow-raw`, 64, /--allow-raw/);
  expect(json(`provision ${TERMS} --key thermostat.key`).state).toBe("member");
});

test("a new simulated device signs with a key file", () => {
  const report = json(`sign ${SIGNED} --key thermostat.key --out out.sig --accelerator engine`);
  expect(report).toMatchObject({ authenticated: false, accelerator: { kind: "engine" } });
  expect(verify(SIGNED).exit).toBe(0);
});
