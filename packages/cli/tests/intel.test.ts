import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { anonattest, scratchFolder } from "../../../tests/support/processes.ts";
import { flipBit, vector, vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

let cwd: string;
const place = (name, source) => writeFileSync(join(cwd, name), vector(source));
const signmsg = (...args) => warmAnonattest(["signmsg", ...args], { cwd });
const verifysig = (...args) => warmAnonattest(["verifysig", ...args], { cwd });

beforeEach(() => {
  cwd = scratchFolder();
  place("pubkey.bin", "sha256/group.bin");
  place("cacert.bin", "ca.bin");
  place("grprl.bin", "grouprl-0.bin");
  place("mprivkey.dat", "sha256/member.bin");
});

test("with no flags, the default files carry an empty message", () => {
  expect(signmsg().exit).toBe(0);
  expect(readFileSync(join(cwd, "sig.dat"))).toHaveLength(360);
  expect(verifysig()).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/^valid\n.*\nCA: checked\nlists checked: GroupRL/),
  });
  expect(verifysig("-m", "other").exit).toBe(1);
});

test("the CA and the GroupRL are checked without being named, and must exist", () => {
  signmsg();
  place("grprl.bin", "grouprl-sha256.bin");
  expect(verifysig().exit).toBe(2);
  rmSync(join(cwd, "grprl.bin"));
  expect(verifysig()).toMatchObject({
    exit: 66,
    stderr: expect.stringContaining("--grprl grprl.bin"),
  });
  place("grprl.bin", "grouprl-0.bin");
  place("cacert.bin", "other-ca.bin");
  expect([verifysig().exit, signmsg().exit]).toEqual([7, 7]);
  rmSync(join(cwd, "cacert.bin"));
  expect([verifysig().exit, signmsg().exit]).toEqual([66, 66]);
});

test("short and long flags name the same files", () => {
  const [message, basename, sigRl] = ["msg/text.bin", "msg/basename.bin", "sha256/sigrl-5.bin"].map(
    vectorPath,
  );
  const shared = [
    "-s",
    "a.sig",
    "-M",
    message,
    "-B",
    basename,
    "-S",
    sigRl,
    "-g",
    "pubkey.bin",
    "-c",
    "cacert.bin",
  ];
  expect(signmsg(...shared, "-k", vectorPath("sha256/member-split.bin")).exit).toBe(0);
  expect(verifysig(...shared, "-K", vectorPath("sha256/privrl-split-member.bin")).exit).toBe(3);
  expect(verifysig(...shared, "-V", vectorPath("sha256/verifierrl-split-member.bin")).exit).toBe(5);
  expect(verifysig(...shared, "-G", vectorPath("grouprl-sha256.bin")).exit).toBe(2);
  const long = verifysig(
    "--sig=a.sig",
    `--msgfile=${message}`,
    "--bsn=service.example",
    `--sigrl=${sigRl}`,
    "--gpubkey=pubkey.bin",
    "--capubkey=cacert.bin",
    "--grprl=grprl.bin",
    "--verbose",
  );
  expect(long).toMatchObject({ exit: 0, stderr: expect.stringContaining("read --sig a.sig\n") });
});

test("verifysig writes Intel's precomputation, and refuses a forged one", () => {
  signmsg();
  expect(verifysig("-P", "stored").exit).toBe(0);
  const stored = new Uint8Array(readFileSync(join(cwd, "stored")));
  expect(stored).toEqual(vector("sha256/verifier-precomp.bin"));
  expect(verifysig("-p", "stored", "-P", "stored").exit).toBe(0);
  expect(verifysig("-P", "cacert.bin").exit).toBe(64);
  for (const forged of [flipBit(stored, 9000), Uint8Array.of(...stored, 0)]) {
    writeFileSync(join(cwd, "stored"), forged);
    expect(verifysig("-p", "stored")).toMatchObject({
      exit: 8,
      stderr: expect.stringContaining("--vprecmpi stored"),
    });
  }
});

test("signmsg takes only its own key's precomputation", () => {
  expect(signmsg("-p", vectorPath("sha256/member-split-precomp.bin")).exit).toBe(8);
  expect(existsSync(join(cwd, "sig.dat"))).toBe(false);
  expect(signmsg("-p", vectorPath("sha256/member-precomp.bin")).exit).toBe(0);
});

test("a member on the SigRL gets no file", () => {
  place("mprivkey.dat", "sha256/member-sig-revoked.bin");
  expect(signmsg("-S", vectorPath("sha256/sigrl-5.bin")).exit).toBe(4);
  expect(existsSync(join(cwd, "sig.dat"))).toBe(false);
});

test("-P knows its file under any path, and keeps a list and the verdict intact", () => {
  signmsg();
  expect([verifysig("-P", "stored").exit, verifysig("-P", "stored").exit]).toEqual([0, 0]);
  expect(verifysig("-p", "stored", "-P", "./stored").exit).toBe(0);
  expect(anonattest(["verifysig", "-P", "/dev/stdout"], { cwd })).toMatchObject({
    exit: 64,
    stdout: "",
  });
  place("sigrl.bin", "sha256/sigrl-5.bin");
  expect(verifysig("-P", "sigrl.bin").exit).toBe(64);
  expect(new Uint8Array(readFileSync(join(cwd, "sigrl.bin")))).toEqual(
    vector("sha256/sigrl-5.bin"),
  );
});

test("standard error that cannot be written changes no exit code", () => {
  signmsg();
  const readOnly = openSync(join(cwd, "sig.dat"), "r");
  const exitOf = (...args) =>
    anonattest(["verifysig", "-v", ...args], { cwd, stdio: ["pipe", "pipe", readOnly] }).exit;
  const exits = [exitOf(), exitOf("-s", "absent"), exitOf("--unknown")];
  closeSync(readOnly);
  expect(exits).toEqual([0, 66, 64]);
});
