import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { CLI, scratchFolder, spawn, toArguments } from "../../../tests/support/processes.ts";
import { vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const VALID = {
  "--group": "sha256/group.bin",
  "--sig": "sigs/sha256-plain-random-base.bin",
  "--msg-file": "msg/text.bin",
};
const cwd = vectorPath(".");
const verify = (flags, options) =>
  warmAnonattest(["verify", ...toArguments({ ...VALID, ...flags })], { cwd, ...options });

test("a verdict says what was checked", () => {
  const { stdout, stderr } = verify({
    "--sig": "sigs/sha256-plain-name-base-sigrl-5.bin",
    "--basename": "service.example",
    "--ca": "ca.bin",
    "--sig-rl": "sha256/sigrl-5.bin",
  });
  expect(stdout).toMatch(
    /^valid\n.+\nCA: checked\nlists checked: SigRL version \d+\npseudonym: [0-9a-f]{128}\n$/,
  );
  expect(stderr).toBe("");
  expect(verify().stdout).toContain("not authenticated");
});

test("--json prints one object, also for a file that does not load", () => {
  expect(
    JSON.parse(verify({ "--json": true, "--sig-rl": "sha256/sigrl-1.bin" }).stdout),
  ).toMatchObject({
    status: "list-mismatch",
    sigRlVersions: { signer: 0 },
  });
  const { stdout, exit } = verify({ "--json": true, "--ca": "other-ca.bin" });
  expect(JSON.parse(stdout)).toMatchObject({
    status: "untrusted",
    reason: "ca-signature",
    file: "sha256/group.bin",
  });
  expect(exit).toBe(7);
});

test("a file that does not load is named, with a hint", () => {
  expect(verify({ "--sig-rl": "sha384/sigrl-1.bin" })).toEqual({
    exit: 6,
    stdout: "list-mismatch\n",
    stderr: expect.stringMatching(
      /^error: --sig-rl sha384\/sigrl-1.bin: .*another group\nhint: .+\n$/,
    ),
  });
});

test("--lists-first calls a forgery with a listed key revoked", () => {
  const forgery = {
    "--sig": "sigs/revoked-key.bin",
    "--priv-rl": "sha256/privrl-3.bin",
    "--msg-file": "msg/empty.bin",
  };
  expect([verify(forgery).exit, verify({ ...forgery, "--lists-first": true }).exit]).toEqual([
    1, 3,
  ]);
});

test.each([
  [{ "--group": undefined }, 64, "--group"],
  [{ "--msg-file": undefined }, 64, "--msg is missing"],
  [{ "--msg": "both" }, 64, "cannot be used with"],
  [{ "--sigrl": "sha256/sigrl-1.bin" }, 64, "--sig-rl"],
  [{ "--sig": "-", "--msg-file": "-" }, 64, "both read standard input"],
  [{ "--basename": "caf\uFFFD" }, 64, "--basename-file"],
  [{ "--sig": "absent.bin" }, 66, "cannot read --sig absent.bin: no such file"],
  [{ "--ca": "" }, 66, 'cannot read --ca ""'],
  [{ "--sig-rl": "sigs" }, 66, "directory"],
  [{ "--sig": "a\u001b[2J\nb" }, 66, '"a\\u001b[2J\\nb"'],
])("%j exits %i with a cause and a hint", (flags, code, cause) => {
  const { exit, stdout, stderr } = verify(flags, flags["--sig"] === "-" ? { input: "" } : {});
  expect({ exit, stdout }).toEqual({ exit: code, stdout: "" });
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/^error: [\s\S]+\nhint: .+\n$/);
});

test("a list given twice is refused, so that neither is dropped", () => {
  const lists = ["--group-rl", "grouprl-sha256.bin", "--group-rl", "grouprl-0.bin"];
  expect(warmAnonattest(["verify", ...toArguments(VALID), ...lists], { cwd })).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining("--group-rl is given more than once"),
  });
});

test("a long message comes through standard input", () => {
  const flags = { "--sig": "sigs/long-message-sigrl-1.bin", "--msg-file": "-" };
  expect(verify(flags, { input: readFileSync(vectorPath("msg/long.bin")) }).exit).toBe(0);
});

test("a file past its limit, or without end, is malformed", () => {
  const sparse = join(scratchFolder(), "sparse.bin");
  writeFileSync(sparse, "");
  truncateSync(sparse, LIMITS.privRl + 1);
  for (const flags of [{ "--priv-rl": sparse }, { "--group": "/dev/zero" }]) {
    expect(verify(flags)).toEqual({
      exit: 8,
      stdout: "malformed\n",
      stderr: expect.stringContaining("larger than the limit"),
    });
  }
});

test("a reader that leaves early does not change the exit code", () => {
  const script = '{ "$@"; echo "exit $?" >&2; } | true';
  const command = [process.execPath, CLI, "verify", ...toArguments(VALID)];
  expect(spawn("sh", ["-c", script, "sh", ...command], { cwd }).stderr).toBe("exit 0\n");
});
