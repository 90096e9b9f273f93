import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { createMember, createVerifier } from "@anonattest/sdk/daa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ENCODINGS, joined, TEXT_FORMS } from "../../../tests/support/forms.ts";
import { scratchFolder, toArguments } from "../../../tests/support/processes.ts";
import { vectorPath as epidPath, toHex } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";
import { issuedIn, known, vector, vectorPath } from "../../sdk/tests/daa/support.ts";
import { verifyBatch } from "../src/batch/verify.ts";
import { daaScheme, loadDaa } from "../src/schemes/daa.ts";
import { explainVerdict } from "../src/signatures/hints.ts";

const cwd = scratchFolder();
const demo = warmAnonattest(["demo", "--scheme", "DAA", "--out", "."], { cwd });
const demoFiles = readdirSync(cwd).sort();
const read = (name) => new Uint8Array(readFileSync(join(cwd, name)));
const group = read("pubkey.bin");
const [thermostat, doorbell] = await Promise.all(
  ["thermostat.key", "doorbell.key"].map((name) => createMember({ group, key: read(name) })),
);
const nonce = Uint8Array.of(0x00, 0xff);
const basename = "shop.example";

let fileCount = 0;
function file(contents) {
  const name = `file-${++fileCount}`;
  writeFileSync(join(cwd, name), contents);
  return name;
}

const run = (command, flags, input) =>
  warmAnonattest([command, ...toArguments({ "--group": "pubkey.bin", ...flags })], { cwd, input });
const sign = (flags) =>
  run("sign", { "--key": "thermostat.key", "--msg": "hello", "--out": "out.sig", ...flags });
const verify = (flags, signature = thermostat.sign("hello")) =>
  run("verify", { "--sig": file(signature), "--msg": "hello", ...flags });
const inspect = (...args) => warmAnonattest(["inspect", ...args], { cwd });
const refusal = (exit, words) => ({ exit, stderr: expect.stringContaining(words) });

test("the demo revokes by key and by pseudonym, and keeps its keys private", () => {
  const rows = [...demo.stdout.matchAll(/^ {3}\w+ +([a-z-]+)/gm)].map(([, outcome]) => outcome);
  expect(rows).toEqual([
    ...["joined", "joined", "joined"],
    ...["valid", "valid", "valid"],
    ...["valid", "revoked-key", "valid"],
    ...["valid", "revoked-key", "revoked-pseudonym"],
  ]);
  const isPrivate = (name) => (statSync(join(cwd, name)).mode & 0o777) === 0o600;
  expect(demoFiles.filter((name) => name.includes("key") && name !== "pubkey.bin")).toEqual(
    demoFiles.filter(isPrivate),
  );
  const lists = { "--priv-rl": "privrl.bin", "--verifier-rl": "verifierrl.bin" };
  const flags = { "--ca": "cacert.bin", "--basename": basename, ...lists };
  expect(verify(flags, doorbell.sign("hello", { basename }))).toMatchObject({
    exit: 5,
    stdout: expect.stringContaining("CA: checked\nlists checked: PrivRL version 1, VerifierRL"),
  });
});

describe("sign", () => {
  test.each([
    [{}, {}],
    [
      { "--nonce": "0x00:FF", "--basename": basename },
      { nonce, basename },
    ],
    [{ "--raw": true }, { raw: true }],
  ])("%j signs on those terms", async (flags, { nonce, ...terms }) => {
    expect(sign(flags)).toEqual({ exit: 0, stdout: "", stderr: "" });
    const verifier = await createVerifier({ group, ...terms });
    expect(verifier.verify(read("out.sig"), "hello", { nonce }).status).toBe("valid");
  });

  test("takes Xaptum's bare key, with its credential", async () => {
    const flags = { "--group": vectorPath("group.bin"), "--key": file(known.toolJoin.sk) };
    expect(sign(flags)).toMatchObject(refusal(8, "without its credential"));
    const verifier = await createVerifier({ group: vector("group.bin") });
    for (const credential of [known.toolJoin.credential, toHex(issuedIn(known.toolJoin))]) {
      const out = file("");
      expect(sign({ ...flags, "--credential": file(credential), "--out": out }).exit).toBe(0);
      expect(verifier.verify(read(out), "hello").status).toBe("valid");
    }
  });

  test.each([
    ["a member key in base64", () => TEXT_FORMS.base64(read("camera.key"))],
    ["an issuer key", () => read("issuer-key.bin")],
    ["a bare rogue list", () => vector("lists-without-match.privrl")],
  ])("does not replace %s", (_, contentsOf) => {
    const out = file(contentsOf());
    expect(sign({ "--out": out })).toMatchObject(refusal(64, "would overwrite"));
    expect(read(out)).toEqual(joined(contentsOf()));
  });

  test.each([
    [{ "--nonce": "00", "--raw": true }, 64, "which --raw leaves out"],
    [{ "--nonce": "0g" }, 64, "--nonce: this is not hex"],
    [{ "--sig-rl": epidPath("sha256/sigrl-5.bin") }, 6, "no SigRL and no GroupRL"],
    [{ "--key": epidPath("sha256/member.bin") }, 8, "a member key of EPID"],
    [{ "--group": epidPath("sha256/group.bin"), "--credential": "privrl.bin" }, 64, "--credential"],
    [{ "--group": epidPath("sha256/group.bin"), "--tpm": "absent.sock" }, 64, "an EPID group"],
  ])("refuses %j", (flags, exit, words) => {
    expect(sign({ ...flags, "--out": "refused.sig" })).toMatchObject(refusal(exit, words));
    expect(readdirSync(cwd)).not.toContain("refused.sig");
  });
});

describe("verify", () => {
  test("finds the scheme in text, and takes an empty file as an empty list", () => {
    const text = ENCODINGS["UTF-16"](TEXT_FORMS["a C header"](group));
    const flags = { "--priv-rl": file(""), "--verifier-rl": file(""), "--basename": basename };
    const signature = thermostat.sign("hello", { basename, nonce });
    expect(verify({ "--group": file(text), "--nonce": "00FF", ...flags }, signature)).toMatchObject(
      {
        exit: 0,
        stdout: expect.stringMatching(/^valid\n.*PrivRL \(bare.*VerifierRL \(bare/s),
      },
    );
  });

  test.each([
    ["cut short", group.subarray(0, 200)],
    ["beyond recognition", ""],
  ])("a group that is %s is malformed, also beside --nonce", (_, damaged) => {
    const flags = { "--group": file(damaged), "--nonce": "00" };
    expect(verify(flags)).toMatchObject({ exit: 8, stdout: "malformed\n" });
  });

  test("a raw signature is invalid without --raw, and the hint names that flag", () => {
    const { exit, stdout } = verify({ "--json": true }, thermostat.sign("hello", { raw: true }));
    expect([exit, JSON.parse(stdout).hint]).toEqual([1, expect.stringContaining("give --raw")]);
  });

  test.each([
    [{ raw: true }, { nonce: "n" }, "invalid", /raw message.*replay/],
    [{ raw: true }, { message: "other" }, "invalid", /^check (?!.*raw).*any nonce/],
    [{}, { raw: true }, "invalid", /leave out --raw/],
    [{}, { nonce: "n" }, "invalid", /without a nonce/],
    [{ nonce: "n" }, { raw: true }, "invalid", /signed no nonce/],
    [{ nonce: "n" }, { nonce: "m" }, "invalid", /this nonce/],
    [{ nonce: "n" }, { nonce: "n", message: "hello\n" }, "invalid", /message without its trail/],
    [{ basename }, { basename: `${basename}\n` }, "invalid", /basename without its trail/],
    [{ basename }, {}, "malformed", /with --basename/],
    [{}, { basename }, "malformed", /leave out --basename/],
  ])("signed with %j and checked with %j, it is %s", async (terms, given, status, hint) => {
    const { message = "hello", nonce, ...rest } = given;
    const scheme = daaScheme(await loadDaa());
    const settings = { group, ...rest };
    const evidence = { signature: thermostat.sign("hello", terms), message, nonce };
    const verdict = (await scheme.createVerifier(settings)).verify(evidence);
    expect(await explainVerdict(scheme, settings, evidence, verdict)).toMatchObject({
      status,
      hint: expect.stringMatching(hint),
    });
  });

  test.each([
    [{ "--nonce": "", "--raw": true }, 64, "which --raw leaves out"],
    [{ "--lists-first": true }, 64, "--lists-first does not apply"],
    [{ "--group-rl": "privrl.bin" }, 6, "--group-rl privrl.bin: ECC-DAA cannot revoke"],
  ])("refuses %j", (flags, exit, words) => {
    expect(verify(flags)).toMatchObject(refusal(exit, words));
  });
});

describe("verify --batch", () => {
  const lineOf = (signature, fields) =>
    `${JSON.stringify({ signature: toHex(signature), message: "hello", ...fields })}\n`;
  const batch = (flags, lines) => {
    const { stdout } = run(
      "verify",
      { "--batch": true, "--workers": "0", ...flags },
      lines.join(""),
    );
    return stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  const fresh = thermostat.sign("hello", { nonce });

  test("each line has its own nonce", () => {
    const cases = [
      [lineOf(fresh, { nonce: "00FF" }), "valid"],
      [lineOf(fresh, { nonce_base64: "AP8=" }), "valid"],
      [lineOf(thermostat.sign("hello"), { nonce: null }), "valid"],
      [lineOf(fresh, { nonce: "00fe" }), "invalid", /this nonce/],
      [lineOf(fresh), "invalid", /any nonce/],
      [lineOf(thermostat.sign("hello", { raw: true })), "invalid", /give --raw/],
      [lineOf(fresh, { nonce: "00ff", message: "hello\n" }), "invalid", /trailing newline/],
      [lineOf(thermostat.sign("hello", { basename })), "malformed", /with --basename/],
      [lineOf(fresh, { nonce: "fresh" }), "malformed", /in hex/],
      [lineOf(fresh, { nonce: 255 }), "malformed", /quotes/],
      [lineOf(fresh, { nonce: "00ff", nonceHex: "00ff" }), "malformed", /keep one/],
      [lineOf(fresh, { nonceFile: "nonce.bin" }), "malformed", /rename the field/],
      [lineOf(fresh, { nonce: "ab".repeat(65_536) }), "malformed", /65,535/],
    ];
    const results = batch(
      { "--workers": "1" },
      cases.map(([line]) => line),
    );
    expect(results.map(({ status, hint }) => [status, hint])).toEqual(
      cases.map(([, status, hint]) => [status, hint && expect.stringMatching(hint)]),
    );
  });

  test("a line cannot replace the nonce of --nonce", () => {
    const other = lineOf(thermostat.sign("hello", { nonce: Uint8Array.of(1) }), { nonce: "01" });
    const results = batch({ "--nonce": "00ff" }, [
      lineOf(fresh),
      lineOf(fresh, { nonce: "00ff" }),
      other,
    ]);
    expect(results.map(({ reason }) => reason)).toEqual(["ok", "ok", "batch-line"]);
  });

  test("a worker is sent whole batches", async () => {
    const scheme = daaScheme(await loadDaa());
    const pool = await scheme.createPool({ group }, 1);
    const posts = vi.spyOn(Worker.prototype, "postMessage");
    vi.spyOn(process.stdout, "write").mockImplementation((_, done) => done());
    onTestFinished(() => vi.restoreAllMocks());
    const input = { chunks: [Buffer.from(lineOf(fresh).repeat(100))] };
    const job = { scheme, settings: { group }, nonce };
    expect(await verifyBatch(pool, input, job).finally(pool.close)).toBe(0);
    expect(posts.mock.calls.map(([tasks]) => tasks.length)).toContain(32);
  });

  test("a raw line takes no nonce", () => {
    const raw = thermostat.sign("hello", { raw: true });
    const results = batch({ "--raw": true }, [lineOf(raw), lineOf(raw, { nonce: "00" })]);
    expect(results.map(({ reason }) => reason)).toEqual(["ok", "batch-line"]);
  });
});

test("link takes one nonce for both signatures, or one for each", () => {
  const link = (other, flags) =>
    run("link", {
      ...{ "--sig": file(thermostat.sign("one", { basename, nonce })), "--msg": "one" },
      ...{ "--other-sig": file(other), "--other-msg": "two" },
      ...{ "--basename": basename, "--nonce": "00ff", ...flags },
    }).stdout.split("\n")[0];
  expect(link(thermostat.sign("two", { basename, nonce }))).toBe("linked");
  expect(link(doorbell.sign("two", { basename }), { "--other-nonce": "" })).toBe("unlinked");
});

describe("inspect", () => {
  test("explains a group, a key and a bare list, and hides the key", () => {
    expect(inspect("pubkey.bin").stdout).toMatch(/^a group key\n.*ECC-DAA.*proof: present\n/s);
    expect(inspect("camera.key").stdout).toMatch(/^a member key\n.*secrets: hidden[^\n]*\n$/s);
    expect(inspect(vectorPath("lists-without-match.privrl")).stdout).toMatch(/entries: 3\n$/);
  });

  test("--scheme decides a bare file that has a size of EPID's too", () => {
    const { stdout } = inspect(vectorPath("revoked-key.privrl"), "--scheme", "daa", "--json");
    expect(JSON.parse(stdout)).toMatchObject({ kind: "privRl", scheme: "daa", count: 4 });
  });
});
