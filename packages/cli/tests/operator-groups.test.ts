import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  watch,
} from "node:fs";
import { describe, expect, test } from "vitest";
import { TEXT_FORMS } from "../../../tests/support/forms.ts";
import { startAnonattest } from "../../../tests/support/processes.ts";
import { group, vectorPath } from "../../../tests/support/vectors.ts";
import { FileArgument } from "../src/files/argument.ts";
import { FileLock } from "../src/files/lock.ts";
import { withFolderLock } from "../src/operator/exporting.ts";
import { contentsOf, modeOf, operatorOf, read, write } from "./support/operator.ts";

const { run, ok, json, fails } = operatorOf("--data", "data");

test("only the commands that begin something make a store", async () => {
  await fails(66, /no store/, "group show fleet");
  await fails(66, /no store/, "backup --out copy");
  await fails(64, /fp256bn.*bls12-381/, "group create fleet --curve bn254");
  await fails(66, /no store/, "group list");
  await fails(66, /no store/, "status");
  expect(readdirSync(".")).toEqual([]);
  await ok("access create --label alice --role admin");
  expect(await json("group list")).toEqual({ items: [], more: false });
});

test("a failure is JSON too, with --json", async () => {
  await ok("group create fleet");
  write("file", "text");
  const { exit, stdout } = await run("group export fleet --out file --json");
  expect([exit, JSON.parse(stdout)]).toEqual([
    73,
    { error: "unwritable", explanation: "--out file is not a folder", hint: expect.any(String) },
  ]);
});

test("a group is created, shown, disabled and rolled over", async () => {
  const created = await json("group create fleet --hash SHA384 --basename-hex 00ff");
  expect(created).toMatchObject({ scheme: "epid", hash: "sha384", basename: "AP8=" });
  expect(await json("group show fleet")).toEqual(created);
  await fails(9, /fleet/, "group create fleet");
  await fails(66, /other/, "group show other");
  await fails(64, /name/, "group create a/b");

  const { stdout } = await ok("group disable fleet --reason review");
  expect(stdout).toMatch(/status: disabled\n.*basename \(hex\): 00ff\n.*VerifierRL: version 0/s);
  expect((await ok("group export fleet --out public")).stderr).toMatch(/^warning: .*disabled/);
  expect((await json("group enable fleet")).status).toBe("active");

  expect((await ok("group rollover fleet")).stderr).toContain("each device needs a fresh token");
  await ok("group rollover fleet-2 next");
  expect((await ok("group list")).stdout).toMatch(/^NAME .*\nfleet .*\nfleet-2 .*\nnext .*\n$/);
  const cut = await ok("group list --limit 2 --json");
  expect(JSON.parse(cut.stdout)).toMatchObject({ items: { length: 2 }, more: true });
  expect(cut.stderr).toContain("more than 2");
  expect((await json("group list --limit 3")).more).toBe(false);
});

describe.each(["epid", "daa"])("%s", (scheme) => {
  async function exported() {
    await ok(`group create fleet --scheme ${scheme} --basename shop`);
    await ok("group export fleet --out public");
    return (await json("member issue fleet --count 2 --out public")).files;
  }

  test("a second export replaces only the lists that changed, and follows a link", async () => {
    const [key] = await exported();
    cpSync("public/privrl.bin", "linked.bin");
    chmodSync("linked.bin", 0o662);
    rmSync("public/privrl.bin");
    symlinkSync("../linked.bin", "public/privrl.bin");
    const [before, { ino }] = [contentsOf("public"), statSync("public/pubkey.bin")];
    await ok(`revoke key fleet --key ${key}`);
    expect((await json("group export fleet --out public")).versions.privRl).toBe(1);
    expect(contentsOf("public")).toEqual({ ...before, "privrl.bin": read("linked.bin") });
    expect(read("linked.bin").length).toBe(before["privrl.bin"].length + 32);
    expect(lstatSync("public/privrl.bin").isSymbolicLink()).toBe(true);
    expect([statSync("public/pubkey.bin").ino, modeOf("linked.bin")]).toEqual([ino, 0o662]);
  });

  test("an export writes nothing over another group, a newer list or a rival one", async () => {
    const keys = await exported();
    cpSync("data", "fork", { recursive: true });
    await ok(`revoke key fleet --key ${keys[0]}`);
    await ok("group export fleet --out public");
    await ok(`group rollover fleet other`);
    const before = contentsOf("public");
    const fork = operatorOf("--data", "fork");
    const stranger = operatorOf("--data", "stranger");
    await stranger.ok("group create fleet");

    await fails(64, /pubkey.bin .*another group/, "group export other --out public");
    await stranger.fails(64, /cacert.bin .*not this group's CA/, "group export fleet --out public");
    await fork.fails(64, /privrl.bin .*newer/, "group export fleet --out public");
    await fork.ok(`revoke key fleet --key ${keys[1]}`);
    await fork.fails(64, /privrl.bin is not replaced/, "group export fleet --out public");
    expect(contentsOf("public")).toEqual(before);

    for (const file of ["public/privrl.bin", keys[1]]) {
      write("lone/privrl.bin", read(file));
      await fails(64, /privrl.bin is not replaced/, "group export other --out lone");
      expect(contentsOf("lone")).toEqual({ "privrl.bin": read(file) });
    }
  });

  test("an exported folder is imported elsewhere, and only updated forwards", async () => {
    const [key] = await exported();
    const far = operatorOf("--data", "far");
    const imported = await far.json("group import partner --from public --basename shop");
    const { id, caFingerprint } = await json("group show fleet");
    expect(imported).toMatchObject({ id, caFingerprint, scheme, imported: true });
    await ok(`revoke key fleet --key ${key}`);
    await ok("group export fleet --out newer");
    expect((await far.json("group update partner --from newer")).lists.privRl.count).toBe(1);
    await far.fails(6, /--from public\/privrl.bin: /, "group update partner --from public");
    await far.fails(64, /a list is missing/, "group update partner");
    await far.fails(66, /holds no revocation list/, "group update partner --from far");
  });
});

test("an export that was killed in another container does not hold the folder for good", async () => {
  await ok("group create fleet");
  mkdirSync("public/.anonattest.lock", { recursive: true });
  const claim = "public/.anonattest.lock/1@elsewhere";
  write(claim, "");
  const lock = new FileLock("public/.anonattest", { expirySeconds: 600 });
  await expect(lock.acquire(new FileArgument("--out", "public"), 0)).rejects.toThrow("1@elsewhere");
  const longAgo = Date.now() / 1000 - 601;
  utimesSync(claim, longAgo, longAgo);
  await ok("group export fleet --out public");
  expect(readdirSync("public")).toContain("privrl.bin");
  expect(readdirSync("public")).not.toContain(".anonattest.lock");
});

test("whoever may write into an export's folder may contend for it", async () => {
  mkdirSync("public");
  chmodSync("public", 0o777);
  const held = async () => modeOf("public/.anonattest.lock");
  expect(await withFolderLock(new FileArgument("--out", "public"), held)).toBe(0o777);
});

test("an export waits for another into the same folder, and then writes the newest lists", async () => {
  await ok("group create fleet");
  const [key] = (await json("member issue fleet --count 1 --out public")).files;
  const rival = new FileLock("public/.anonattest");
  await rival.acquire(new FileArgument("--out", "public"), 0);
  const claims = watch(rival.folder);
  const waiting = startAnonattest("group export fleet --out public --data data --json".split(" "));
  await Promise.race([once(claims, "change"), waiting]).finally(() => claims.close());
  await ok(`revoke key fleet --key ${key}`);
  expect(existsSync("public/privrl.bin")).toBe(false);
  rival.release();
  expect(JSON.parse((await waiting).stdout).versions.privRl).toBe(1);
  expect(existsSync(rival.folder)).toBe(false);
});

test("an import needs a CA or --no-ca, and names the file at fault", async () => {
  const line = `group import partner --group ${write("group.h", TEXT_FORMS["a C header"](group))}`;
  const [ca, otherCa] = [vectorPath("ca.bin"), vectorPath("other-ca.bin")];
  await fails(64, /--no-ca/, line);
  await fails(64, /cannot be used with/, `${line} --no-ca --ca`, ca);
  await fails(7, /--group group.h: /, `${line} --ca`, otherCa);
  await fails(8, /--sig-rl .*not a SigRL/, `${line} --no-ca --sig-rl`, ca);
  await fails(8, /--group .*not a group/, "group import partner --no-ca --group", ca);
  await fails(66, /--from absent/, "group import partner --from absent");
  expect((await ok(`${line} --no-ca`)).stdout).toContain("not authenticated");
});

test("a folder that cannot be made is an error, and an unknown group makes none", async () => {
  await ok("group create fleet");
  await fails(73, /--out taken/, `group export fleet --out ${write("taken", "")}`);
  await fails(66, /other/, "group export other --out public");
  await fails(64, /names no folder/, "group export fleet --out -");
  expect(existsSync("public")).toBe(false);
});
