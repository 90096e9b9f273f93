// The device commands, with the native firmware behind a socket or a pseudo-terminal. Needs socat
// and QEMU.

import { spawn as spawnInBackground } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { buildFirmware } from "../../../device-sim/scripts/firmware.mjs";
import { qemuCommand } from "../../../device-sim/scripts/qemu.mjs";
import { newFlashFile } from "../../../device-sim/tests/support/boards.ts";
import { plugIn } from "../../../device-sim/tests/support/socat.ts";
import { codeBlocks } from "../../../tests/support/markdown.ts";
import {
  CLI,
  exampleOf,
  runExamples,
  scratchFolder,
  spawn,
} from "../../../tests/support/processes.ts";
import { vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const TERMS = "--group pubkey.bin --ca cacert.bin";
const demo = scratchFolder();
let cwd: string;
let target: string[];

beforeAll(() => expect(warmAnonattest(["demo", "--out", demo]).exit).toBe(0));
beforeEach(() => {
  cwd = scratchFolder();
  cpSync(demo, cwd, { recursive: true });
  for (const name of [
    "ca.bin",
    "sha256/group.bin",
    "sha256/member-compressed.bin",
    "sha256/sigrl-1.bin",
    "sha256/sigrl-4.bin",
    "sha256/sigrl-5-bare.bin",
  ]) {
    cpSync(vectorPath(name), join(cwd, name.replace("sha256/", "")));
  }
});

async function connect(kind = "socket", settings = {}) {
  target = [`--${kind}`, (await plugIn(kind, settings)).path];
}

const run = (line) => warmAnonattest(line.split(" "), { cwd });
const device = (line) => warmAnonattest(["device", ...line.split(" "), ...target], { cwd });

function json(line) {
  const { exit, stdout, stderr } = device(`${line} --json`);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  return JSON.parse(stdout);
}

function expectFailure(line, exit, words) {
  expect(device(line), line).toMatchObject({ exit, stderr: expect.stringMatching(words) });
}

test("a board on a serial port joins, signs against a list, verifies and is measured", async () => {
  await connect("port");
  writeFileSync(join(cwd, "name"), Uint8Array.of(0xff));
  expect(json("identify")).toMatchObject({ state: "blank", refusal: "not-provisioned" });
  expect(
    json(
      `provision ${TERMS} --allow-basename a --allow-basename b --allow-basename-file name --floor 1`,
    ),
  ).toMatchObject({ outcome: "stored", state: "provisioned" });
  expect(json("join --group pubkey.bin --issuer-key issuer-key.bin").state).toBe("member");
  expectFailure("sign --msg hi --out s.sig", 9, /only with a SigRL.*\n.*--sig-rl/);
  expect(json("load --sig-rl sigrl.bin")).toEqual({ sigRl: { version: 1, entries: 1 } });
  expect(device("identify").stdout).toMatch(
    /floor: 1\nSigRL: version 1, 1 entry\ncan sign: yes\n$/,
  );
  expectFailure("sign --msg hi --basename c --out s.sig", 9, /policy/);
  json("sign --msg hi --basename a --out s.sig");

  const signed = json("sign --msg hi --basename-hex ff --out s.sig");
  expect(signed).toMatchObject({ signatureBytes: 520, authenticated: true });
  expect(signed).not.toHaveProperty("cycles");
  const verify = `verify ${TERMS} --sig-rl sigrl.bin --sig s.sig --basename-hex ff --msg`;
  expect(json(`${verify} hi`)).toMatchObject({
    ...JSON.parse(run(`${verify} hi --json`).stdout),
    status: "valid",
  });
  expect(device(`${verify} ho`)).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/^invalid\n/),
  });
  const { sign, onlineSign, simulated } = json("benchmark");
  expect([sign > 0, onlineSign >= 0, simulated]).toEqual([true, true, false]);
});

test("the manual's join in two steps works on a serial port", async () => {
  await connect("port");
  const onPort = codeBlocks("docs/device.md", "sh").filter((block) => block.includes("--port"));
  const script = onPort.join("").replaceAll("/dev/ttyUSB0", target[1]);
  expect(runExamples(cwd, script)).toMatch(/state: joining\n.*state: member\n.*1 entry/s);
  expect(statSync(join(cwd, "credential.bin")).mode & 0o777).toBe(0o600);
});

test("the manual's socket carries a signature from QEMU's RV32, whose UART does not wait", async () => {
  const [, serial] = /-serial (\S+)/.exec(codeBlocks("docs/firmware.md", "sh").join(""));
  const elf = await buildFirmware("sifive_e");
  // While it waits for its first connection, QEMU names the port that it was given.
  const onAnyPort = serial.replace(/:\d+,/, ":0,").replace(",wait=off", "");
  const [program, ...args] = qemuCommand("sifive_e", elf, { flash: newFlashFile() }).map((word) =>
    word === "stdio" ? onAnyPort : word.replace(",arg=send=stdout", ""),
  );
  const qemu = spawnInBackground(program, args);
  onTestFinished(() => void qemu.kill());
  const [notice] = await once(createInterface(qemu.stderr), "line");
  target = ["--socket", /disconnected:([^,]+)/.exec(notice)[1]];

  json(`provision ${TERMS} --key thermostat.key`);
  const signed = json(`sign ${TERMS} --sig-rl sigrl.bin --msg hi --out s.sig`);
  expect(signed).toMatchObject({ signatureBytes: 520, tickUnit: "instructions" });
});

test("a wrong file in a join is named, and the join can still finish", async () => {
  await connect();
  const answer =
    "issuer credential --group pubkey.bin --issuer-key issuer-key.bin --request request.bin --out credential.bin";
  writeFileSync(join(cwd, "nonce.hex"), "AB".repeat(32));
  writeFileSync(join(cwd, "other.hex"), "CD".repeat(32));
  expectFailure("join --nonce-file nonce.hex --out request.bin", 9, /device provision first/);
  json(`provision ${TERMS}`);
  json("join --nonce-file nonce.hex --out request.bin");
  expectFailure(`provision ${TERMS} --key camera.key`, 9, /pending join/);

  expect(run(`${answer} --nonce-file other.hex`)).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/--request request.bin: .*this nonce/),
  });
  expect(run(`${answer} --nonce-file nonce.hex`).exit).toBe(0);
  expect(run(`${answer} --nonce-file nonce.hex`).exit).toBe(64);

  const credential = readFileSync(join(cwd, "credential.bin"));
  writeFileSync(join(cwd, "damaged.bin"), credential.with(111, credential[111] ^ 1));
  expectFailure("join --credential damaged.bin", 1, /--credential damaged.bin: .*does not fit/);
  expectFailure("join --credential request.bin", 8, /--credential request.bin: .*join request/);
  writeFileSync(join(cwd, "credential.txt"), credential.toString("base64"));
  expect(json("join --credential credential.txt").state).toBe("member");
});

test("only --erase-key gives up a key, under the same terms or others", async () => {
  await connect();
  const provision = `provision ${TERMS} --key`;
  json(`${provision} doorbell.key`);
  expect(json(`${provision} doorbell.key`).outcome).toBe("unchanged");
  expectFailure(`${provision} thermostat.key`, 9, /--erase-key/);
  expectFailure(`provision ${TERMS} --allow-any-basename`, 9, /--erase-key/);
  expectFailure(
    `provision ${TERMS} --erase-key${" --allow-basename a".repeat(17)}`,
    8,
    /at most 16/,
  );
  expectFailure(
    "sign --sig-rl sigrl.bin --msg hi --out s.sig",
    4,
    /--sig-rl sigrl.bin: this member/,
  );
  expect(existsSync(join(cwd, "s.sig"))).toBe(false);

  expect(json(`${provision} thermostat.key --erase-key`).outcome).toBe("erased");
  json("sign --sig-rl sigrl.bin --msg hi --out s.sig");
  expect(json(`provision ${TERMS} --erase-key`)).toMatchObject({
    outcome: "erased",
    state: "provisioned",
  });
  expectFailure("benchmark", 9, /device join/);
});

test("a factory key leaves room for a full policy of long basenames", async () => {
  await connect();
  const names = (length) => [..."abcdefghijklmnop"].map((letter) => letter.repeat(length));
  const provision = (length) =>
    `provision ${TERMS} --key thermostat.key --allow-basename ${names(length).join(" --allow-basename ")}`;
  expectFailure(provision(109), 8, /basename: the request has .*\n.*fewer or shorter basenames/);
  expect(json(provision(108))).toMatchObject({ outcome: "stored", state: "member" });
  json(`sign --group pubkey.bin --msg hi --basename ${names(108)[15]} --out s.sig`);
});

test("a list or a group that the device must not take is named, with the reason", async () => {
  await connect();
  json("provision --group group.bin --ca ca.bin --key member-compressed.bin");
  json("sign --group group.bin --msg hi --out s.sig");
  json("load --sig-rl sigrl-4.bin");
  expectFailure("load --sig-rl sigrl-1.bin", 6, /--sig-rl sigrl-1.bin: .*lower.*\n.*floor/);
  expectFailure("load --sig-rl sigrl.bin", 7, /not signed by this CA.*\n.*provisioned with/);
  expectFailure("load --sig-rl sigrl-5-bare.bin", 8, /not signed.*\n.*use the signed file\n/);
  expectFailure("load --sig-rl privrl.bin", 8, /PrivRL/);
  expectFailure("sign --group pubkey.bin --msg hi --out s.sig", 1, /but the device's is/);
});

test("a device without entropy refuses, and failing flash is a fault", async () => {
  await connect("socket", { BOARD_NOISE_FAULT: "stuck" });
  json(`provision ${TERMS} --key thermostat.key`);
  expectFailure("sign --msg hi --out s.sig", 9, /noise source/);
  await connect("socket", { BOARD_FAULT_AT: "1", BOARD_FAULT: "error" });
  expectFailure(`provision ${TERMS}`, 69, /could not write to its flash/);
});

test("the example that ends each help text runs", async () => {
  await connect();
  const script = ["provision", "join", "load", "identify", "sign", "verify", "benchmark"]
    .map((name) => exampleOf("device", name))
    .join("")
    .replace(/(--flash lamp.flash )?--accelerator engine|--flash lamp.flash/g, target.join(" "));
  expect(runExamples(cwd, script)).toMatch(/can sign: yes\n.*\nvalid\n.*sign after presigning/s);
});

test("a terminal shows each step, and then only the report", async () => {
  await connect();
  const command = [process.execPath, CLI, "device provision", TERMS, ...target].join(" ");
  const { stdout } = spawn("socat", ["-u", `EXEC:${command},pty,stderr`, "-"], { cwd });
  expect(stdout).toContain("\rprovisioning: 0 s");
  expect(stdout).toContain("\r\x1b[0Kterms: stored");
});
