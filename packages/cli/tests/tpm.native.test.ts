import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVerifier } from "@anonattest/sdk/daa";
import { beforeAll, expect, test } from "vitest";
import { ENCODINGS } from "../../../tests/support/forms.ts";
import {
  exampleOf,
  runExamples,
  scratchFolder,
  toArguments,
} from "../../../tests/support/processes.ts";
import { startSwtpm } from "../../../tests/support/swtpm.ts";
import { vectorPath } from "../../../tests/support/vectors.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";
import { decodeTpmKey } from "../src/formats/tpm-key.ts";

const cwd = scratchFolder();
const read = (name) => readFileSync(join(cwd, name));
const write = (name, contents) => writeFileSync(join(cwd, name), contents);
const run = (command, flags) =>
  warmAnonattest([...command, ...toArguments({ "--tpm": "swtpm.sock", ...flags })], { cwd });
const joinGroup = (flags) =>
  run(["tpm", "join"], {
    ...{ "--group": "pubkey.bin", "--issuer-key": "issuer-key.bin" },
    ...{ "--admit": String(read("fingerprint.txt")), "--out": "refused", ...flags },
  });
const sign = (flags) =>
  run(["sign"], {
    ...{ "--group": "pubkey.bin", "--key": "tpm.key", "--msg": "hello" },
    ...{ "--out": "refused", ...flags },
  });

function expectRefusal({ exit, stderr }, expectedExit, words) {
  expect([exit, stderr]).toEqual([expectedExit, expect.stringContaining(words)]);
  expect(existsSync(join(cwd, "refused"))).toBe(false);
}

async function pseudonymOf(key) {
  const terms = { "--nonce": "6869", "--basename": "shop" };
  expect(sign({ "--key": key, "--out": "tpm.sig", ...terms })).toMatchObject({ exit: 0 });
  const verifier = await createVerifier({ group: read("pubkey.bin"), basename: "shop" });
  const { status, pseudonym } = verifier.verify(read("tpm.sig"), "hello", { nonce: "hi" });
  expect(status).toBe("valid");
  return pseudonym;
}

beforeAll(async () => {
  const { name } = await startSwtpm();
  runExamples(cwd, "anonattest demo --scheme daa --out .");
  symlinkSync(name, join(cwd, "swtpm.sock"));
  runExamples(cwd, exampleOf("tpm", "identify") + exampleOf("tpm", "join"));
});

test("the key file remembers the issuer's name and the counter, and is private", async () => {
  const kind = { "--endorsement-kind": "rsa2048" };
  const identity = JSON.parse(run(["tpm", "identify"], { ...kind, "--json": true }).stdout);
  expect(identity.kind).toBe("rsa2048");
  write("second.key", "");
  chmodSync(join(cwd, "second.key"), 0o644);
  const named = { "--issuer-name": "Größe Inc", "--counter": "7", "--out": "second.key" };
  expect(joinGroup({ "--admit": identity.fingerprint.toUpperCase(), ...kind, ...named }).exit).toBe(
    0,
  );
  for (const name of ["tpm.key", "second.key"]) {
    expect(statSync(join(cwd, name)).mode & 0o777).toBe(0o600);
  }

  write("edited.key", ENCODINGS["UTF-8 with a BOM and CRLF"](String(read("second.key"))));
  expect(await pseudonymOf("edited.key")).not.toBe(await pseudonymOf("tpm.key"));
  expect(warmAnonattest(["inspect", "second.key"], { cwd }).stdout).toMatch(
    /^a TPM's key file\n.*group id: \w{64}\nissuer name: "Größe Inc"\ncounter: 7\nsecrets: hidden/s,
  );
});

test.each([
  [{ "--admit": "ab".repeat(32) }, 7, "does not admit the endorsement key"],
  [{ "--admit": undefined }, 64, "--admit"],
  [{ "--admit": "abcd" }, 64, "not a fingerprint"],
  [{ "--out": "tpm.key" }, 64, "would overwrite"],
  [{ "--group": vectorPath("sha256/group.bin") }, 64, "a TPM joins with ECC-DAA"],
])("a join with %j is refused", (flags, exit, words) =>
  expectRefusal(joinGroup(flags), exit, words),
);

test.each([
  [{ "--tpm": undefined }, 64, "add --tpm"],
  [{ "--tpm": "absent.sock" }, 69, "absent.sock"],
  [{ "--tpm": "" }, 64, "--tpm: "],
  [{ "--key": "camera.key" }, 8, "--key camera.key: this is not a TPM's key file"],
  [{ "--basename": "x".repeat(125) }, 9, "124"],
])("signing with %j is refused", (flags, exit, words) => expectRefusal(sign(flags), exit, words));

test("another TPM cannot sign with the key file", async () => {
  expectRefusal(sign({ "--tpm": (await startSwtpm()).name }), 1, "this TPM does not hold that key");
});

test.each([
  ['"version": 1', '"version": 2', "version is unknown"],
  ['"counter": 0', '"counter": -1', "damaged"],
  ["}", "", "damaged"],
])("a key file with %s changed to %s is refused", (from, to, words) => {
  const changed = Buffer.from(String(read("tpm.key")).replace(from, to));
  expect(() => decodeTpmKey(changed, "key")).toThrow(words);
});

test("a password reaches the TPM, without its line end", () => {
  const flags = { "--endorsement-password-file": "password.txt" };
  write("password.txt", "\r\n");
  expect(sign({ ...flags, "--out": "tpm.sig" }).exit).toBe(0);
  write("password.txt", "wrong\n");
  expectRefusal(sign(flags), 69, "password");
});
