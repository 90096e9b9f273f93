// The device commands on the simulator. device.native.test.ts has what any device does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createVerifier } from "@anonattest/sdk/epid";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { CLI, scratchFolder, toArguments } from "../../../tests/support/processes.ts";
import { group, vector, vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const MEMBER = {
  "--group": vectorPath("sha256/group.bin"),
  "--key": vectorPath("sha256/member.bin"),
};
const SIGNING = { ...MEMBER, "--msg": "hello", "--out": "out.sig" };
let cwd: string;
beforeEach(() => {
  cwd = scratchFolder();
});

const device = (command, flags) =>
  warmAnonattest(["device", command, ...toArguments(flags)], { cwd });

test("a new device signs with a split SHA-512 key, a basename and a list that no CA vouches for", async () => {
  const { exit, stdout, stderr } = device("sign", {
    ...SIGNING,
    "--group": vectorPath("sha512/group.bin"),
    "--key": vectorPath("sha512/member-split.bin"),
    "--sig-rl": vectorPath("sha512/sigrl-1.bin"),
    "--basename": "shop",
    "--accelerator": "engine",
    "--json": true,
  });
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: "" });
  const verifier = await createVerifier({
    group: vector("sha512/group.bin"),
    sigRl: vector("sha512/sigrl-1.bin"),
    basename: "shop",
  });
  expect(verifier.verify(readFileSync(join(cwd, "out.sig")), "hello").status).toBe("valid");

  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    authenticated: false,
    sigRl: { entries: 1 },
    accelerator: { kind: "engine" },
  });
  // By the firmware's own clock at 125 MHz, nearly all of the cycles were spent signing.
  const share = (125 * report.ticks) / report.cycles;
  expect(share).toBeGreaterThan(0.9);
  expect(share).toBeLessThan(1);
});

test.each([
  [
    4,
    {
      "--key": vectorPath("sha256/member-sig-revoked.bin"),
      "--sig-rl": vectorPath("sha256/sigrl-5.bin"),
    },
  ],
  [7, { "--ca": vectorPath("other-ca.bin") }],
  [8, { "--key": vectorPath("ca.bin") }],
  [9, { "--basename": "anonattest/epid/generator/h1" }],
  [73, { "--out": "absent/out.sig" }],
])("it exits %i in the words of sign", (exit, flags) => {
  const expected = warmAnonattest(["sign", ...toArguments({ ...SIGNING, ...flags })], { cwd });
  expect(device("sign", { ...SIGNING, ...flags })).toEqual({ ...expected, exit });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a message that the device cannot hold is refused", () => {
  writeFileSync(join(cwd, "long"), Buffer.alloc(1 << 20));
  expect(device("sign", { ...SIGNING, "--msg": undefined, "--msg-file": "long" })).toMatchObject({
    exit: 8,
    stderr: expect.stringMatching(/--msg-file long: .*takes at most \d+\nhint: .*digest/),
  });
});

test.each([
  [64, /--key is missing/, "sign", { ...SIGNING, "--key": undefined }],
  [64, /has its own/, "sign", { ...SIGNING, "--flash": "f" }],
  [64, /no device is named/, "load", { "--sig-rl": "f" }],
  [64, /files for a join/, "join", { "--flash": "f", "--out": "r" }],
  [64, /none, engine or pka/, "identify", { "--accelerator": "fpga" }],
  [64, /cannot be used with/, "identify", { "--accelerator": "pka", "--port": "p" }],
  [64, /not an address/, "identify", { "--socket": "4321" }],
  [66, /no such file/, "identify", { "--flash": "f" }],
  [69, /no such socket/, "identify", { "--socket": "unix:s" }],
])("it exits %i with %s", (exit, words, command, flags) => {
  expect(device(command, flags)).toEqual({
    exit,
    stdout: "",
    stderr: expect.stringMatching(words),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test("the default is the firmware without an accelerator", () => {
  expect(JSON.parse(device("identify", { "--json": true }).stdout).accelerator).toBe("none");
});

test("a flash file has one user, has the counter before the signature is out, and survives a kill", async () => {
  const target = { "--flash": "flash", "--accelerator": "engine" };
  const flash = () => readFileSync(join(cwd, "flash"));
  expect(device("provision", { ...target, ...MEMBER, "--ca": vectorPath("ca.bin") }).exit).toBe(0);
  const before = flash();
  expect(device("sign", { ...target, "--msg": "hello", "--out": "flash" })).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining("would overwrite a simulated device's flash"),
  });

  const flags = toArguments({ ...target, "--msg": "hello", "--out": "-" });
  const signer = spawn(process.execPath, [CLI, "device", "sign", ...flags], { cwd });
  onTestFinished(() => signer.kill("SIGKILL"));
  const lock = join(cwd, "flash.lock");
  while (signer.exitCode === null && !(existsSync(lock) && readdirSync(lock).length))
    await sleep(10);
  signer.kill("SIGSTOP");
  expect(device("identify", target)).toMatchObject({
    exit: 69,
    stderr: expect.stringContaining(`process ${signer.pid}@`),
  });
  signer.kill("SIGCONT");

  const closed = once(signer, "close");
  const [signature] = await once(signer.stdout, "data");
  signer.kill("SIGKILL");
  await closed;
  expect((await createVerifier({ group })).verify(signature, "hello").status).toBe("valid");
  expect(flash().equals(before)).toBe(false);
  expect(device("identify", target).stdout).toMatch(/can sign: yes/);
  expect(readdirSync(cwd)).toEqual(["flash"]);
});
