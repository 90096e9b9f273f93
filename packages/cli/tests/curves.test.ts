import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blsPath, epidOn } from "../../../tests/support/curves.ts";
import { ENCODINGS, TEXT_FORMS } from "../../../tests/support/forms.ts";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { toHex, vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const cwd = scratchFolder();
const run = (line, ...more) => warmAnonattest([...line.split(" "), ...more], { cwd });
const read = (name) => readFileSync(join(cwd, name));
const bls = (name, scheme = "epid") => blsPath(scheme, `${name}.bin`);
const mixed = (found, needed) => ({
  exit: 8,
  stderr: expect.stringContaining(`on ${found}, but ${needed} is needed`),
});

describe.each([
  ["epid", /valid.*\n.*revoked-key.*\n.*refuses/, "sigs/sha256-plain-random-base.bin"],
  ["daa", /valid.*\n.*revoked-key.*\n.*revoked-pseudonym/, "../daa/plain.sig"],
])("%s on BLS12-381", (scheme, ending, foreign) => {
  const demo = run(`demo --scheme ${scheme} --curve BLS12-381 --out ${scheme}`);
  const group = `--group ${scheme}/pubkey.bin --basename shop`;
  const sig = `${scheme}.sig`;
  const signing = run(`sign ${group} --key ${scheme}/thermostat.key --msg hi --out ${sig}`);

  test("has a demo, whose files sign and link in any form", () => {
    expect([demo.stdout, signing.exit]).toEqual([expect.stringMatching(ending), 0]);
    writeFileSync(
      join(cwd, "sig.txt"),
      ENCODINGS["UTF-16"](TEXT_FORMS["wrapped base64"](read(sig))),
    );
    const { stdout } = run(
      `link ${group} --sig ${sig} --msg hi --other-sig sig.txt --other-msg hi`,
    );
    expect(stdout).toMatch(/^linked\n/);
    expect(run("inspect sig.txt").stdout).toMatch(/^a signature\n[\s\S]*\ncurve: bls12-381\n/);
  });

  test("verifies a batch in a worker, and names a signature of the other curve", () => {
    const lines = [read(sig), readFileSync(vectorPath(foreign))].map((signature) =>
      JSON.stringify({ signature: toHex(signature), message: "hi" }),
    );
    writeFileSync(join(cwd, "in.jsonl"), lines.join("\n"));
    const { stdout } = run(`verify ${group} --batch in.jsonl --workers 1`);
    expect(stdout.trim().split("\n").map(JSON.parse)).toMatchObject([
      { status: "valid" },
      { reason: "file-curve", explanation: expect.stringMatching(/FP256BN.*BLS12-381/) },
    ]);
  });

  test("never writes a signature over a secret", () => {
    const secret = readFileSync(bls("join-secret", scheme));
    writeFileSync(join(cwd, "secret"), secret);
    const { exit } = run(`sign ${group} --key ${scheme}/thermostat.key --msg hi --out secret`);
    expect([exit, read("secret")]).toEqual([64, secret]);
  });
});

test("an issuer answers a request of its own curve, and no other", () => {
  const line = "issuer credential --out credential.bin --nonce-file";
  const issue = (group, key) =>
    run(
      line,
      bls("join-nonce"),
      "--request",
      bls("join-request"),
      "--group",
      group,
      "--issuer-key",
      key,
    );
  expect(issue(vectorPath("sha256/group.bin"), vectorPath("sha256/issuer-key.bin"))).toMatchObject(
    mixed("BLS12-381", "FP256BN"),
  );
  expect(issue(bls("group"), bls("issuer-key")).exit).toBe(0);
  expect(read("credential.bin")).toHaveLength(108);
});

test.each([
  ["bls12-381", "fp256bn"],
  ["fp256bn", "bls12-381"],
])("signmsg on %s names a precomputation on %s", (curve, other) => {
  const files = { g: "group", c: "ca", k: "member", p: "precomputation" };
  const flags = Object.entries(files).flatMap(([flag, name]) => {
    writeFileSync(join(cwd, flag), epidOn(flag === "p" ? other : curve).read(name));
    return [`-${flag}`, flag];
  });
  expect(run("signmsg", ...flags)).toMatchObject(mixed(other.toUpperCase(), curve.toUpperCase()));
});

test("a TPM is refused before it is opened", () => {
  const [group, key] = [bls("group", "daa"), bls("issuer-key", "daa")];
  const line = `tpm join --tpm unix:${join(cwd, "absent.sock")} --out tpm.key --admit ${"0".repeat(64)}`;
  expect(run(line, "--group", group, "--issuer-key", key)).toMatchObject({
    exit: 8,
    stderr: expect.stringMatching(/FP256BN, but BLS12-381.*\nhint: no TPM has this curve/),
  });
});

test("an unknown curve is wrong usage", () => {
  expect(run("demo --curve p256")).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining("fp256bn or bls12-381"),
  });
});
