import {
  closeSync,
  copyFileSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { scratchFolder, toArguments } from "../../../tests/support/processes.ts";
import { group, key, toHex, vector, vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

let cwd: string;
beforeEach(() => {
  cwd = scratchFolder();
  writeFileSync(join(cwd, "group.bin"), group);
  writeFileSync(join(cwd, "member.key"), key);
});

const run = (command, flags, options) =>
  warmAnonattest(
    [command, ...toArguments({ "--group": "group.bin", "--msg": "hello", ...flags })],
    {
      cwd,
      ...options,
    },
  );
const sign = (flags, options) =>
  run("sign", { "--key": "member.key", "--out": "out.sig", ...flags }, options);
const verify = (flags, options) => run("verify", { "--sig": "out.sig", ...flags }, options);
const contents = () => readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "hex")]);

test.each(["member.bin", "member-split.bin", "member-compressed.bin"])(
  "%s signs against a SigRL",
  (name) => {
    const flags = {
      "--ca": vectorPath("ca.bin"),
      "--sig-rl": vectorPath("sha256/sigrl-5.bin"),
      "--basename": "shop",
    };
    expect(sign({ ...flags, "--key": vectorPath(`sha256/${name}`) })).toEqual({
      exit: 0,
      stdout: "",
      stderr: "",
    });
    expect(verify(flags).exit).toBe(0);
  },
);

test.each(["", "--help", "00ff", "007", " two\nlines ", "größe 🌡"])(
  "the text %j is signed as it is",
  (text) => {
    writeFileSync(join(cwd, "text"), text);
    expect(sign({ "--msg": text, "--basename": text }).exit).toBe(0);
    expect(
      verify({ "--msg": undefined, "--msg-file": "text", "--basename-file": "text" }).exit,
    ).toBe(0);
  },
);

test("a key and a signature go through pipes", () => {
  const { stdout } = sign({ "--key": "-", "--out": "-" }, { input: key, encoding: "buffer" });
  expect(verify({ "--sig": "-" }, { input: stdout }).exit).toBe(0);
});

test("an older signature is replaced, through its link", () => {
  sign({ "--msg": "older", "--out": "target.sig" });
  symlinkSync("target.sig", join(cwd, "out.sig"));
  expect(sign().exit).toBe(0);
  expect(readlinkSync(join(cwd, "out.sig"))).toBe("target.sig");
  expect(verify({ "--sig": "target.sig" }).exit).toBe(0);
});

test.each([
  [
    {
      "--key": vectorPath("sha256/member-sig-revoked.bin"),
      "--sig-rl": vectorPath("sha256/sigrl-5.bin"),
    },
    4,
    "on the SigRL",
  ],
  [{ "--key": vectorPath("sha384/member.bin") }, 1, "another group"],
  [{ "--key": "group.bin" }, 8, "--key group.bin"],
  [{ "--ca": vectorPath("other-ca.bin") }, 7, "--group group.bin"],
  [{ "--basename": "anonattest/epid/generator/h1" }, 9, "recognise"],
  [{ "--out": "member.key" }, 64, "would overwrite --key"],
  [{ "--out": "./group.bin" }, 64, "would overwrite --group"],
  [{ "--out": "soft" }, 64, "would overwrite --group"],
  [{ "--out": "hard" }, 64, "would overwrite --group"],
  [{ "--out": "spare.key" }, 64, "secret key"],
  [{ "--out": "absent/out.sig" }, 73, "cannot write --out absent/out.sig"],
  [{ "--out": "kept.sig" }, 73, "write-protected"],
  [{ "--out": "." }, 73, "directory"],
])("a refusal changes no file (%#)", (flags, code, cause) => {
  writeFileSync(join(cwd, "out.sig"), "older");
  writeFileSync(join(cwd, "spare.key"), key);
  writeFileSync(join(cwd, "kept.sig"), "kept", { mode: 0o444 });
  symlinkSync("group.bin", join(cwd, "soft"));
  linkSync(join(cwd, "group.bin"), join(cwd, "hard"));
  const before = contents();
  expect(sign(flags)).toEqual({ exit: code, stdout: "", stderr: expect.stringContaining(cause) });
  expect(contents()).toEqual(before);
});

test("link compares only signatures that it has verified", () => {
  sign({ "--basename": "shop" });
  const link = (signing, flags) => {
    sign({ "--msg": "again", "--out": "other.sig", ...signing });
    return run("link", {
      "--sig": "out.sig",
      "--other-sig": "other.sig",
      "--other-msg": "again",
      ...flags,
    });
  };
  const outcome = ({ exit, stdout }) => [exit, stdout.split("\n")[0]];

  expect(outcome(link({ "--basename": "shop" }))).toEqual([0, "linked"]);
  expect(outcome(link({ "--basename": "bank" }))).toEqual([10, "unlinked"]);
  expect(
    outcome(link({ "--basename": "shop", "--key": vectorPath("sha256/member-split.bin") })),
  ).toEqual([10, "unlinked"]);
  const forged = link({ "--basename": "shop" }, { "--other-msg": "forged" });
  expect(outcome(forged)).toEqual([1, "invalid"]);
  expect(forged.stdout).toContain("--other-sig other.sig is not valid");
  expect(JSON.parse(link({ "--basename": "shop" }, { "--json": true }).stdout)).toMatchObject({
    status: "linked",
    linked: true,
    verdicts: [{ status: "valid" }, { status: "valid" }],
  });
});

test.each([
  ["ca.bin", "a CA certificate"],
  ["sha256/group-bare.bin", "a group key"],
  ["sha256/privrl-3.bin", "a PrivRL"],
  ["sha256/verifier-precomp.bin", "a verifier's precomputation"],
])("%s is not replaced by a signature, raw or as text", (source, name) => {
  for (const held of [vector(source), toHex(vector(source))]) {
    writeFileSync(join(cwd, "out.sig"), held);
    const before = contents();
    expect(sign()).toMatchObject({
      exit: 64,
      stderr: expect.stringContaining(`overwrite ${name}`),
    });
    expect(contents()).toEqual(before);
  }
});

const SERVICE = "tests/released/fixtures/0.1.0/service";
test.each([
  ["packages/authority/tests/format-3/authority.db", "a database"],
  ["packages/authority/tests/format-3/backup.jsonl", "an authority's backup"],
  [`${SERVICE}/access.token`, "an access token"],
  [`${SERVICE}/followed/follower.json`, "a follower's state"],
  [`${SERVICE}/sample/sample.json`, "the keys of a sample fleet"],
  [`${SERVICE}/epid-fp256bn.json`, "a file that may be a secret key"],
])("%s is not replaced by a signature", (source, name) => {
  copyFileSync(join(ROOT, source), join(cwd, "out.sig"));
  const before = contents();
  expect(sign()).toMatchObject({ exit: 64, stderr: expect.stringContaining(`overwrite ${name}`) });
  expect(contents()).toEqual(before);
});

test.each([
  ["SQLite format 3\0", "a database"],
  ["7\x7f\x06\x82", "a database's log"],
])("a file that begins %j is kept, though it is larger than any input", (start, name) => {
  writeFileSync(join(cwd, "out.sig"), start, "latin1");
  truncateSync(join(cwd, "out.sig"), 2 ** 30);
  expect(sign()).toMatchObject({ exit: 64, stderr: expect.stringContaining(`overwrite ${name}`) });
});

test("an older signature is replaced as text, and when cut to the size of a group", () => {
  const older = vector("sigs/sha256-plain-random-base.bin");
  for (const held of [toHex(older), older.slice(0, 272)]) {
    writeFileSync(join(cwd, "out.sig"), held);
    expect([sign().exit, verify().exit]).toEqual([0, 0]);
  }
});

test("dangling links are followed", () => {
  mkdirSync(join(cwd, "inner"));
  symlinkSync("inner/next", join(cwd, "out.sig"));
  symlinkSync("../target.sig", join(cwd, "inner/next"));
  expect(sign().exit).toBe(0);
  expect(readlinkSync(join(cwd, "out.sig"))).toBe("inner/next");
  expect(verify({ "--sig": "target.sig" }).exit).toBe(0);
});

test.each([
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
  ["/dev/fd/3", 3],
])("%s appends to the log that it stands for", (path, descriptor) => {
  const log = join(cwd, "log");
  writeFileSync(log, "earlier\n");
  const appending = openSync(log, "a");
  const stdio = ["pipe", "pipe", "pipe", "ignore"].with(descriptor, appending);
  const { exit } = sign({ "--out": path }, { stdio });
  closeSync(appending);
  const logged = readFileSync(log);
  expect([exit, logged.toString("latin1", 0, 8)]).toEqual([0, "earlier\n"]);
  expect(verify({ "--sig": "-" }, { input: logged.subarray(8) }).exit).toBe(0);
});

test("--raw changes nothing, and --nonce is refused", () => {
  expect([sign({ "--raw": true }).exit, verify().exit, verify({ "--raw": true }).exit]).toEqual([
    0, 0, 0,
  ]);
  for (const command of [sign, verify]) {
    expect(command({ "--nonce": "00ff" })).toEqual({
      exit: 64,
      stdout: "",
      stderr: expect.stringMatching(/no message envelope\nhint: put the nonce in the message/),
    });
  }
});

test("an unreadable file has no status, also with --json", () => {
  expect(verify({ "--json": true })).toMatchObject({ exit: 66, stdout: "" });
});

test.each([
  ["--msg-file", { "--msg": undefined }, "digest"],
  ["--basename-file", {}, "shorter basename"],
  ["--priv-rl", {}, "fewer entries"],
  ["--sig", {}, "right input\n"],
])("the hint for an oversized %s fits it", (flag, flags, hint) => {
  sign();
  writeFileSync(join(cwd, "huge"), "");
  truncateSync(join(cwd, "huge"), 2 ** 29);
  expect(verify({ ...flags, [flag]: "huge" })).toMatchObject({
    exit: 8,
    stderr: expect.stringContaining(hint),
  });
});
