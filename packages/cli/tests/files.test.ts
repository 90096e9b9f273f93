import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMember } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { ENCODINGS, joined, TEXT_FORMS, throughPowerShell } from "../../../tests/support/forms.ts";
import { CLI, scratchFolder, spawn, toArguments } from "../../../tests/support/processes.ts";
import { ca, fromHex, group, key, toHex, vector } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const cwd = scratchFolder();
const member = await createMember({ group, key });
const signature = member.sign("hello");
const sigRl = vector("sha256/sigrl-5.bin");

let files = 0;
function save(contents) {
  const name = `file-${files++}`;
  writeFileSync(join(cwd, name), contents);
  return name;
}
const run = (command, flags) =>
  warmAnonattest(
    [command, ...toArguments({ "--group": save(group), "--msg": "hello", ...flags })],
    {
      cwd,
    },
  );
const verify = (flags) => run("verify", { "--sig": save(signature), ...flags });

test.each([
  ["hex with spaces", "UTF-16"],
  ["wrapped base64", "UTF-8 with a BOM and CRLF"],
  ["a C header", "UTF-8"],
])("every file of sign and verify may be %s in %s", (form, encoding) => {
  const held = (bytes) => save(ENCODINGS[encoding](TEXT_FORMS[form](bytes)));
  const shared = {
    "--group": held(group),
    "--ca": held(ca),
    "--sig-rl": held(sigRl),
    "--basename": "service.example",
  };
  expect(run("sign", { ...shared, "--key": held(key), "--out": "made.sig" }).exit).toBe(0);
  const { stdout } = verify({
    ...shared,
    "--sig": held(readFileSync(join(cwd, "made.sig"))),
    "--priv-rl": held(vector("sha256/privrl-3.bin")),
    "--group-rl": held(vector("grouprl-0.bin")),
    "--verifier-rl": held(vector("sha256/verifierrl-split-member.bin")),
  });
  expect(stdout).toMatch(/^valid\n[\s\S]*PrivRL.*SigRL.*GroupRL.*VerifierRL/);
});

test.each([
  ["--group", sigRl, "this is a SigRL, not a group key"],
  ["--group", toHex(sigRl), "this is a SigRL, not a group key"],
  ["--priv-rl", sigRl, "this is a SigRL, not a PrivRL"],
  ["--ca", group, "this is a group key, not a CA certificate"],
  ["--group", joined([1, 0], group.slice(2)), "EPID 1.1"],
  ["--sig-rl", joined(fromHex("0002000e"), new Uint8Array(76)), "SGX"],
  ["--group", throughPowerShell(group), "PowerShell"],
  ["--group", `${toHex(group)}?`, "line 1, column 681"],
  ["--sig", key, "this is a member key, not a signature"],
  ["--sig", throughPowerShell(signature), "PowerShell"],
])("%s names what it was given (%#)", (flag, contents, cause) => {
  const flags = { [flag]: save(contents) };
  const { exit, stdout, stderr } = verify(flags);
  expect([exit, stdout.split("\n")[0]]).toEqual([8, "malformed"]);
  expect(stdout + stderr).toContain(cause);
  expect(JSON.parse(verify({ ...flags, "--json": true }).stdout).explanation).toContain(cause);
});

test("a file that does not decode keeps its place among the faults, and gives a verdict", () => {
  const junk = save("not a file");
  expect(
    verify({ "--ca": save(vector("other-ca.bin")), "--sig-rl": junk, "--sig": junk }).exit,
  ).toBe(7);
  expect(JSON.parse(verify({ "--sig": junk, "--json": true }).stdout)).toMatchObject({
    reason: "signature-size",
    checkedLists: {},
  });
});

test("a key is not overwritten, in whatever form", () => {
  for (const contents of [toHex(key), joined(key, "\n"), vector("sha256/bulk-keys.bin")]) {
    const out = save(contents);
    expect(run("sign", { "--key": save(key), "--out": out }).exit).toBe(64);
    expect(readFileSync(join(cwd, out))).toEqual(Buffer.from(contents));
  }
});

test("text past its limit is refused, from a file or from an endless pipe", () => {
  const huge = save("00".repeat(1024));
  truncateSync(join(cwd, huge), 2 ** 36);
  expect(verify({ "--priv-rl": huge })).toMatchObject({
    exit: 8,
    stderr: expect.stringContaining(`limit of ${2 ** 29} bytes`),
  });
  const command = [process.execPath, CLI, "verify", "--group", "-", "--sig", huge, "--msg", ""];
  expect(spawn("sh", ["-c", 'yes 00 | "$@"', "sh", ...command], { cwd })).toMatchObject({
    exit: 8,
    stderr: expect.stringContaining(`limit of ${2 ** 20} bytes`),
  });
});

describe("messages and basenames", () => {
  const noText = { "--msg": undefined };

  test("hex and base64 have flags of their own, and files are never decoded", () => {
    const signed = {
      ...noText,
      "--sig": save(member.sign(fromHex("00ff0a"), { basename: fromHex("fb") })),
    };
    expect(verify({ ...signed, "--msg-hex": "00:FF:0a", "--basename-base64": "-w" }).exit).toBe(0);
    expect(verify({ ...signed, "--msg-base64": "AP8K", "--basename-hex": "0xfb" }).exit).toBe(0);
    expect(verify({ ...signed, "--msg-file": save("00ff0a") }).exit).toBe(1);
    expect(verify({ ...signed, "--msg": "00ff0a" }).exit).toBe(1);
    const other = { "--other-sig": signed["--sig"], "--other-msg-hex": "00ff0a" };
    expect(run("link", { ...signed, "--msg-base64": "AP8K", ...other }).exit).toBe(0);
  });

  test.each([
    [{ ...noText, "--msg-hex": "hello" }, "--msg-hex: this is not hex"],
    [{ "--msg-hex": "00" }, "cannot be used with"],
    [{ "--basename-hex": "00", "--basename-base64": "AA" }, "cannot be used with"],
  ])("%j is wrong usage", (flags, cause) => {
    expect(verify(flags)).toMatchObject({ exit: 64, stderr: expect.stringContaining(cause) });
  });

  test.each([
    ["hello", "hello\n", /message without its trailing newline:/],
    ["hello", "hello\r\n", /message without its trailing newline \(CR LF\)/],
    ["hello\n", "hello", /message with a trailing newline:/],
    ["hello\n", "hello\r\n", /with a newline in place of/],
    ["hello", "other\n", /hint: check that the group/],
  ])("signed as %j and given as %j is invalid, with a hint", (signed, given, hint) => {
    expect(
      verify({ ...noText, "--sig": save(member.sign(signed)), "--msg-file": save(given) }),
    ).toMatchObject({ exit: 1, stdout: expect.stringMatching(hint) });
  });

  test("a basename gets the same hint", () => {
    const flags = {
      "--sig": save(member.sign("hello", { basename: "shop" })),
      "--basename-file": save("shop\n"),
    };
    expect(verify(flags)).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining("basename without its trailing newline"),
    });
  });
});

describe("inspect", () => {
  const inspect = (contents, ...flags) =>
    warmAnonattest(["inspect", "-", ...flags], { input: contents });

  test("names a file and lists its facts", () => {
    expect(inspect(toHex(sigRl))).toMatchObject({
      exit: 0,
      stdout: expect.stringMatching(/^a SigRL\n.*\nform: hex\n[\s\S]*version: 5\nentries: 5\n$/),
    });
  });

  test.each([[[]], [["--json"]]])("shows a secret only when asked %j", (flags) => {
    const f = toHex(key.slice(-32));
    const { stdout, stderr } = inspect(key, ...flags);
    expect(stdout).toContain("a member key");
    expect(stdout + stderr).not.toContain(f.slice(0, 8));
    expect(inspect(key, ...flags, "--show-secrets").stdout).toContain(f);
  });

  test("exits 8 for what cannot be used, and 66 for what cannot be read", () => {
    const { exit, stdout, stderr } = inspect(joined([1, 0], sigRl.slice(2)), "--json");
    expect([exit, JSON.parse(stdout).scheme]).toEqual([8, "epid1.1"]);
    expect(stderr).toMatch(/^error: -: this is a SigRL of EPID 1.1\nhint: /);
    const huge = save("");
    truncateSync(join(cwd, huge), 2 ** 36);
    const tooLarge = warmAnonattest(["inspect", huge, "--json"], { cwd });
    expect([tooLarge.exit, JSON.parse(tooLarge.stdout).problem.reason]).toEqual([8, "too-large"]);
    expect(warmAnonattest(["inspect", "absent"], { cwd }).exit).toBe(66);
  });
});
