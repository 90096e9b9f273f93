import { createVerifier } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { joined, TEXT_FORMS, word } from "../../../tests/support/forms.ts";
import { fromHex } from "../../../tests/support/vectors.ts";
import { memberOf, operatorOf, read, write } from "./support/operator.ts";

const { ok, json, fails } = operatorOf("--data", "data");

async function createFleet(flags: string) {
  const { id } = await json(`group create fleet ${flags}`);
  await ok("group export fleet --out public");
  const { files: keys } = await json("member issue fleet --count 2 --out keys");
  return { id, keys, members: await Promise.all(keys.map((key) => memberOf(key))) };
}

const listsOf = async (flags = "") =>
  (await json(`revocations fleet ${flags}`.trim())).items.map(({ list }) => list);

test.each(["epid", "daa"])(
  "%s: a key in any form is revoked once, and for good",
  async (scheme) => {
    const { keys } = await createFleet(`--scheme ${scheme}`);
    write("key.h", TEXT_FORMS["a C header"](read(keys[0])));
    const { stdout } = await ok("revoke key fleet --key key.h --reason", "left\u202e on a bus");
    expect(stdout).toMatch(
      /^revoked: the PrivRL of fleet is now at version 1, 1 entry\n.*permanent/s,
    );
    expect((await ok(`revoke key fleet --key ${keys[0]}`)).stdout).toMatch(
      /^nothing changed: .* 1,/,
    );
    expect((await ok("revocations fleet --search BUS")).stdout).toContain("left\\u{202e} on a bus");
    expect((await ok("audit fleet --json")).stdout).toContain("left\\u202e on a bus");
    expect(await listsOf("--search train")).toEqual([]);

    await fails(9, /cannot be lifted/, "lift key fleet --key key.h");
    await fails(
      8,
      /--key public\/pubkey.bin: this is a group/,
      "revoke key fleet --key public/pubkey.bin",
    );
    await ok(`group rollover fleet other`);
    const { exit, stderr } = await operatorOf("--data", "data").run("revoke key other --key key.h");
    expect([exit > 0 && exit < 9, stderr]).toEqual([
      true,
      expect.stringContaining("--key key.h: "),
    ]);
  },
);

test("the audit log is narrowed by each of its flags", async () => {
  const { keys } = await createFleet("--scheme epid");
  await ok(`revoke key fleet --key ${keys[0]} --reason stolen`);
  const actionsOf = async (flags: string) =>
    (await json(`audit ${flags}`)).items.map(({ action }) => action);
  expect(await actionsOf("--search STOLEN")).toEqual(["revoke.key"]);
  for (const flags of ["--actor nobody", "--since 2999-01-01", "--until 2020-01-01"]) {
    expect(await actionsOf(flags)).toEqual([]);
  }
  expect((await ok("audit fleet --list priv-rl")).stdout).toMatch(
    /\n.*revoke.key .*version=1.*\n.*group.create .*version=0\n$/,
  );
  await fails(64, /since is not a time/, "audit --since yesterday");
});

test("a bare DAA key is revoked with its credential", async () => {
  const key = read((await createFleet("--scheme daa")).keys[0]);
  write("secret", key.subarray(44, 76));
  write("credential", key.subarray(76));
  expect((await json("revoke key fleet --key secret --credential credential")).changed).toBe(true);
});

test("signatures and groups are revoked, lifted and pruned", async () => {
  const { keys, members } = await createFleet("--scheme epid");
  write("0.sig", members[0].sign(""));
  write("1.sig", TEXT_FORMS.hex(members[1].sign("hello\n")));
  await fails(1, /--sig 1.sig: /, "revoke signature fleet --sig 1.sig --msg hello");
  await fails(64, /--msg is missing/, "revoke signature fleet --sig 1.sig");
  await fails(64, /evidence is missing/, "revoke signature fleet");
  await fails(64, /cannot be used with/, "revoke signature fleet --attestation a --msg hello");
  await fails(8, /this is a member key/, `revoke signature fleet --sig ${keys[0]} --msg hello`);

  const both = async () => {
    await ok(`revoke signature fleet --sig 1.sig --msg-file ${write("message", "hello\n")}`);
    return (await json("revoke signature fleet --sig 0.sig --msg", "")).entries[0];
  };
  const entry = await both();
  await ok("revoke group fleet");
  expect(await listsOf()).toEqual(["sigRl", "sigRl", "groupRl"]);
  expect(await listsOf("--list group-rl")).toEqual(["groupRl"]);
  expect(await listsOf("--limit 2")).toEqual(["sigRl", "sigRl"]);
  await fails(64, /what to lift/, "lift signature fleet");
  await ok("lift group fleet --reason mistake");
  await ok(`lift signature fleet --entry ${entry}`);
  expect((await ok("lift signature fleet --sig 1.sig")).stdout).toMatch(/^lifted: .* 4, 0 entries/);

  await both();
  await ok(`revoke key fleet --key ${keys[0]}`);
  expect(await json("prune fleet")).toMatchObject({ count: 1, entries: [entry] });
});

test("an EPID pseudonym is revoked and lifted, by a signature or by its hex", async () => {
  const { members } = await createFleet("--basename shop");
  const signature = read(write("sig", members[0].sign("hello", { basename: "shop" })));
  const verifier = await createVerifier({ group: read("public/pubkey.bin"), basename: "shop" });
  const byHex = `pseudonym fleet --pseudonym 0x${verifier.verify(signature, "hello").pseudonym}`;
  await fails(
    64,
    /--nonce does not apply/,
    "revoke pseudonym fleet --sig sig --msg hello --nonce 00",
  );
  const changes = [];
  for (const line of [
    "revoke pseudonym fleet --sig sig --msg hello --raw",
    `revoke ${byHex}`,
    `lift ${byHex}`,
    `revoke ${byHex}`,
    "lift pseudonym fleet --sig sig",
  ]) {
    const { version, count } = await json(line);
    changes.push([version, count]);
  }
  expect(changes).toEqual([
    [1, 1],
    [1, 1],
    [2, 0],
    [3, 1],
    [4, 0],
  ]);
});

test("a DAA pseudonym's evidence takes its nonce, or --raw", async () => {
  const { members } = await createFleet("--scheme daa --basename shop");
  write("0.sig", members[0].sign("hello", { basename: "shop", nonce: fromHex("c0ffee") }));
  write("1.sig", members[1].sign("hello", { basename: "shop", raw: true }));
  await fails(1, /--sig 0.sig: /, "revoke pseudonym fleet --sig 0.sig --msg hello");
  await ok("revoke pseudonym fleet --sig 0.sig --msg hello --nonce c0ffee");
  expect((await json("revoke pseudonym fleet --sig 1.sig --msg hello --raw")).count).toBe(2);
  await fails(9, /DAA/, "revoke signature fleet --sig 0.sig --msg hello");
  await fails(9, /DAA/, "revoke group fleet");
});

test("Intel's request files are taken alone, and as --key or --sig", async () => {
  const { id, keys, members } = await createFleet("--scheme epid");
  const groupId = fromHex(id);
  const signature = members[0].sign("hello");
  write("keys.req", joined(...keys.map((key) => joined([2, 0, 0, 0x03], read(key)))));
  write("sig.req", joined([2, 0, 0, 0x0b], groupId, signature, word(5), "hello"));
  write("group.req", TEXT_FORMS.base64(joined([2, 0, 0, 0x13], word(1), groupId, [0])));

  await ok("group create other");
  expect(
    (await operatorOf("--data", "data").run("revoke key other --key keys.req")).stderr,
  ).toMatch(/^error: --key keys.req: /);
  await fails(64, /--msg does not apply/, "revoke signature fleet --sig sig.req --msg hello");
  await fails(8, /not a signature/, "revoke signature fleet --sig keys.req");
  await fails(8, /this is a member key/, `revoke request ${keys[0]}`);
  expect(await json("revoke signature fleet --sig sig.req")).toMatchObject({
    list: "sigRl",
    count: 1,
  });
  expect(await json("revoke key fleet --key keys.req")).toMatchObject({ list: "privRl", count: 2 });
  expect((await ok("revoke request keys.req")).stdout).toMatch(/^nothing changed/);
  expect((await json("revoke request group.req")).changes).toMatchObject([
    { list: "groupRl", changed: true },
  ]);
});
