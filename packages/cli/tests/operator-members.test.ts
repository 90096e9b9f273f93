import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { API_LIMITS } from "@anonattest/api";
import * as daa from "@anonattest/sdk/daa";
import { createJoin, createMember } from "@anonattest/sdk/epid";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ENCODINGS, TEXT_FORMS } from "../../../tests/support/forms.ts";
import { fromHex } from "../../../tests/support/vectors.ts";
import {
  certifyEndorsementKey,
  makeCa,
  toPem,
} from "../../authority/tests/support/certificates.ts";
import {
  contentsOf,
  memberOf,
  modeOf,
  operatorOf,
  read,
  readText,
  write,
} from "./support/operator.ts";

const { ok, json, fails } = operatorOf("--data", "data");

async function createGroup(scheme: string) {
  await ok(`group create fleet --scheme ${scheme}`);
  await ok("group export fleet --out public");
  return read("public/pubkey.bin");
}

describe("member issue", () => {
  test("writes private keys over several requests, and a second run adds more", async () => {
    await createGroup("epid");
    const count = API_LIMITS.keysPerRequest + 1;
    const { stderr } = await ok(`member issue fleet --count ${count} --out keys`);
    expect(stderr).toMatch(/^warning: [^\n]*issuer[^\n]*\n$/);
    const first = contentsOf("keys");
    expect(new Set(Object.values(first).map(String)).size).toBe(count);

    const { files } = await json("member issue fleet --count 1 --compressed --out keys/");
    expect(files).toEqual(["keys/fleet-000258.key"]);
    expect(contentsOf("keys")).toEqual({ ...first, "fleet-000258.key": read(files[0]) });
    expect([read(files[0]).length, modeOf(files[0]), modeOf("keys")]).toEqual([80, 0o600, 0o700]);
    const [split] = (await json("member issue fleet --count 1 --split --out keys")).files;
    expect((await memberOf(split)).sign("hello").length).toBe(392);
  });

  function useTerminal(kind) {
    Object.assign(process.stderr, { isTTY: true, clearLine() {} });
    vi.stubEnv("TERM", kind);
    onTestFinished(() => {
      Object.assign(process.stderr, { isTTY: false });
      vi.unstubAllEnvs();
    });
  }

  test("shows a bar on a terminal, and erases it", async () => {
    await createGroup("daa");
    useTerminal("xterm");
    const { stderr } = await ok("member issue fleet --count 2 --out keys");
    expect(stderr).toMatch(/^\r\[-+\] 0% 0 of 2 keys\rwarning: /);
  });

  test("shows no bar on a terminal that cannot erase it", async () => {
    await createGroup("daa");
    useTerminal("dumb");
    expect((await ok("member issue fleet --count 2 --out keys")).stderr).toMatch(/^warning: /);
  });

  test("issues nothing that it could not keep", async () => {
    await createGroup("epid");
    await fails(73, /--out taken/, `member issue fleet --count 1 --out ${write("taken", "")}`);
    await fails(64, /--count/, "member issue fleet --count 0 --out keys");
    await fails(66, /other/, "member issue other --count 1 --out keys");
    expect([(await json("group show fleet")).members, existsSync("keys")]).toEqual([0, false]);
  });
});

describe("token", () => {
  test("prints tokens alone, over several requests, and lists every page", async () => {
    await createGroup("epid");
    const { stdout } = await ok("token create fleet --count 1001 --expires 90m --label batch");
    expect(stdout).toMatch(/^([0-9a-f]{64}\n){1001}$/);
    const { items } = await json("token list fleet");
    expect(new Set(items.map(({ id }) => id)).size).toBe(1001);
    const [{ id, createdAt, expiresAt }] = items;
    expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(90 * 60_000);
    await ok(`token void fleet ${id}`);
    expect((await ok("token list fleet --limit 1")).stdout).toMatch(/ void .* batch\n$/);
  });

  test("takes the longest life that the API does, and no other spelling", async () => {
    await createGroup("epid");
    await ok(`token create fleet --expires ${API_LIMITS.lifetimeSeconds}`);
    for (const time of [`${API_LIMITS.lifetimeSeconds + 1}`, "0", "1.5h", "7w", "d"]) {
      await fails(
        64,
        /--expires is not a duration from 1s to 3650d/,
        "token create fleet --expires",
        time,
      );
    }
  });

  test("keeps them in a private file that is never overwritten, and only there", async () => {
    await createGroup("epid");
    const { stdout } = await ok("token create fleet --out token.txt --json");
    const token = readText("token.txt");
    expect([token.length, modeOf("token.txt")]).toEqual([65, 0o600]);
    expect(stdout).not.toContain(token.trim());
    symlinkSync("nowhere", "link");
    await fails(64, /never overwritten/, "token create fleet --out token.txt");
    await fails(64, /never overwritten/, "token create fleet --out link");
    await fails(73, /absent/, "token create fleet --out absent/token.txt");
    await fails(66, /other/, "token create other --out new.txt");
    expect(readdirSync(".")).toEqual(["data", "link", "public", "token.txt"]);
    expect([readText("token.txt"), (await json("token list fleet")).items.length]).toEqual([
      token,
      1,
    ]);
    expect((await ok("token create fleet --out -")).stdout).toMatch(/^[0-9a-f]{64}\n$/);
  });
});

describe("member admit", () => {
  const admit = (out: string) => `member admit fleet --request request --out ${out}`;

  test("answers an EPID request once, with a token as Windows saves it", async () => {
    const group = await createGroup("epid");
    const token = (await ok("token create fleet")).stdout;
    const join = await createJoin({ group });
    write("request", TEXT_FORMS.base64(join.createRequest(fromHex(token.trim()))));
    write("token", ENCODINGS["UTF-16"](token.toUpperCase()));

    await fails(
      64,
      /holds 2 tokens/,
      `${admit("one")} --token-file ${write("two", token + token)}`,
    );
    await fails(64, /has 62 hex digits/, `${admit("one")} --token ${token.slice(2, 64)}`);
    await fails(64, /--certificate does not apply/, `${admit("one")} --certificate x`);
    await fails(64, /overwrite/, `${admit("public/privrl.bin")} --token-file token`);
    await ok(`${admit("one")} --token-file token`);
    await ok(`${admit("again")} --token`, token);
    expect([read("again"), modeOf("one")]).toEqual([read("one"), 0o600]);
    await createMember({ group, key: join.finish(read("one")) });

    write("request", (await createJoin({ group })).createRequest(fromHex(token.trim())));
    await fails(9, /token/, `${admit("other")} --token-file token`);
    write("request", group);
    await fails(8, /--request request: this is a group/, `${admit("other")} --token-file token`);
  });

  test("answers a bare DAA request", async () => {
    const group = await createGroup("daa");
    const [{ token }] = (await json("token create fleet")).tokens;
    const join = await daa.createJoin({ group });
    write("request", join.createRequest(token));
    await ok(`${admit("credential")} --token ${token}`);
    await daa.createMember({ group, key: join.finish(read("credential")) });
  });

  test.each(["token", "fingerprint", "certificate"])(
    "admits a DAA signer by its %s",
    async (way) => {
      const group = await createGroup("daa");
      const signer = await daa.createSoftwareSigner({ issuerName: "Example" });
      const host = await daa.createHost({ group, signer });
      const key = await daa.endorsementKeyOf(read(write("request", await host.hello())));
      await fails(7, /endorsement key/, admit("challenge"));

      let proof = "";
      if (way === "token") {
        await ok("token create fleet --out token");
        proof = " --token-file token";
      } else if (way === "fingerprint") {
        await ok(`endorsement allow fleet --fingerprint ${key.fingerprint.toUpperCase()}`);
      } else {
        const root = makeCa("Maker");
        const plant = makeCa("Plant", { issuer: root });
        await ok(`endorsement allow fleet --root ${write("root.pem", toPem(root.certificate))}`);
        write("own.der", certifyEndorsementKey(plant, key));
        proof = ` --certificate own.der --certificate ${write("plant.pem", toPem(plant.certificate))}`;
      }
      expect((await json(admit("challenge") + proof)).wrote).toBe("challenge");
      write("request", await host.respond(read("challenge")));
      expect((await json(admit("credential") + proof)).wrote).toBe("credential");
      await host.accept(read("credential"));
      expect(host.isJoined).toBe(true);
    },
  );
});

describe("endorsement", () => {
  const [one, two] = ["1a", "2b"].map((byte) => byte.repeat(32));
  const listed = async () =>
    (await json("endorsement list fleet")).items.map(({ fingerprint }) => fingerprint).sort();

  test("reads a list as factories save it", async () => {
    await createGroup("daa");
    const lists = [
      `# line 4\n\n${one}\n0x${two.toUpperCase()}  # spare\n${one}`,
      `sep=;\nLine 4, 2026-03-01\nSerial;"EK fingerprint"\n17;"${one}"\n;\n18;"000b${two}"\n`,
      `${TEXT_FORMS.hex(fromHex(one)).replace(/..(?!$)/g, "$&:")}\rendorsement key: ${two}`,
    ];
    for (const [index, encode] of Object.values(ENCODINGS).entries()) {
      write("list", encode(lists[index % lists.length]));
      const { endorsements } = await json("endorsement allow fleet --from list --max-keys 2");
      expect(endorsements).toMatchObject(
        [one, two].map((fingerprint) => ({ fingerprint, maxKeys: 2 })),
      );
    }
    await ok(`endorsement remove fleet ${one}`);
    expect(await listed()).toEqual([two]);
  });

  test("allows nothing if any line or file is wrong, and names it", async () => {
    await createGroup("daa");
    const allow = `endorsement allow fleet --fingerprint ${one}`;
    for (const line of [
      two.slice(1),
      `${two}2b`,
      `${one},${two}`,
      "2b:".repeat(33),
      "1.2E+63",
      `#N/A,${two}`,
    ]) {
      await fails(
        8,
        /--from list: line 3 has/,
        `${allow} --from ${write("list", `\n${one}\n${line}`)}`,
      );
    }
    await fails(8, /holds no fingerprint/, `${allow} --from ${write("list", "fingerprint\n")}`);
    const { certificate, privateKey } = makeCa("Maker");
    write("key.pem", privateKey.export({ type: "pkcs8", format: "pem" }));
    write("root.der", certificate);
    await fails(64, /--root key.pem: .*PRIVATE KEY/, `${allow} --root key.pem --root root.der`);
    await fails(64, /is missing/, "endorsement allow fleet");
    expect(await listed()).toEqual([]);
  });

  test("takes a bundle of more roots than fit in one field", async () => {
    await createGroup("daa");
    const roots = Array.from({ length: 40 }, (_, index) => toPem(makeCa(`M${index}`).certificate));
    const { stdout } = await ok(
      `endorsement allow fleet --root ${write("all.pem", roots.join(""))}`,
    );
    expect([stdout, (await listed()).length]).toEqual([expect.stringContaining("(CN=M39)"), 40]);
  });
});
