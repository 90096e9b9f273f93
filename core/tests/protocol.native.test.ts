// The public interface on every build: the vectors, and the same bytes from the same entropy.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  basename,
  casesOf,
  group,
  key,
  message,
  vector,
  vectorPath,
} from "../../tests/support/vectors.ts";
import { G1, G2, hashToG1 } from "./model/curves.ts";
import { Fp, toInteger } from "./model/fields.ts";
import { BUILDS, hasTables } from "./support/builds.ts";
import {
  agreedAnswers,
  buildsWithHash,
  expectAnswers,
  HASHES,
  hex,
  optional,
  request,
  sized,
  u32,
} from "./support/probe.ts";
import { randomBytes } from "./support/random.ts";
import { outputOf, RESULTS, statusOf } from "./support/results.ts";

/** Of a signed or a bare group file. An unknown code counts as SHA-256, so all builds get it. */
const hashOf = (file) => HASHES[file[file.length === 272 ? 1 : 5] & 15] ?? "sha256";

function verifyRequest(files, tables) {
  const middle = ["privRl", "sigRl", "groupRl", "verifierRl", "basename"];
  return request(
    "verify",
    [optional(files.ca), sized(files.group), middle.map((field) => optional(files[field]))],
    [tables, sized(files.sig), sized(files.msg)],
  );
}

describe.concurrent.each(["manifest.json", "stricter.json"])("%s", (manifest) => {
  test.each(casesOf(vectorPath(manifest)))("$name", async ({ paths, status }) => {
    const files = Object.fromEntries(
      Object.entries(paths).map(([field, path]) => [field, readFileSync(path)]),
    );
    const builds = buildsWithHash(hashOf(files.group));
    const [answer] = await agreedAnswers([verifyRequest(files, false)], builds);
    expect(statusOf(answer)).toBe(status);
    await expectAnswers([[verifyRequest(files, true), answer]], builds.filter(hasTables));
  });
});

test("a build with SHA-256 alone refuses the other groups", () =>
  expectAnswers(
    HASHES.slice(1).flatMap((hash) => {
      const file = vector(`${hash}/group.bin`);
      return [
        [request("verifier_precomputation", sized(file)), RESULTS.GROUP_HASH],
        [request("group_create", file.subarray(4, 20), randomBytes(32)), RESULTS.GROUP_HASH],
      ];
    }),
    BUILDS.filter((build) => !buildsWithHash("sha512").includes(build)),
  ));

const { requests: joins } = JSON.parse(readFileSync(vectorPath("join.json"), "utf8"));

test.each(joins)("join.json: $name", async (join) => {
  const file = vector(join.group);
  const builds = buildsWithHash(hashOf(file));
  const issuer = [sized(file), sized(vector(join.group.replace("group", "issuer-key")))];
  const line = request(
    "issue_credential",
    issuer,
    sized(join.request),
    join.issuerNonce,
    randomBytes(32),
  );
  const [answer] = await agreedAnswers([line], builds);
  expect(statusOf(answer)).toBe(join.expect);
  if (join.expect !== "valid") return;

  const finish = (f, credential) => request("join_finish", sized(file), f, sized(credential));
  await expectAnswers(
    [
      ...[join.credential, answer.slice(4)].map((credential) => [
        finish(join.f, credential),
        [RESULTS.OK, credential, join.f],
      ]),
      [finish(BigInt(`0x${join.f}`) ^ 1n, join.credential), RESULTS.KEY_INVALID],
    ],
    builds,
  );
});

test("the precomputation files and the decompressed key are Intel's", () => {
  const file = (name) => vector(`sha256/${name}.bin`);
  const withKey = (operation, name) => request(operation, sized(group), sized(file(name)));
  return expectAnswers(
    [
      [request("verifier_precomputation", sized(group)), file("verifier-precomp")],
      [withKey("member_precomputation", "member"), file("member-precomp")],
      [withKey("member_precomputation", "member-split"), file("member-split-precomp")],
      [withKey("key_expand", "member-compressed"), [file("member-decompressed"), false]],
      [withKey("key_expand", "member"), [key, false]],
      [withKey("key_expand", "member-split"), [file("member-split"), true]],
    ].map(([line, output]) => [line, [RESULTS.OK, output]]),
  );
});

describe.each(HASHES)("a new %s group", (hash) => {
  const output = (...parts) => outputOf(request(...parts), buildsWithHash(hash));
  const entropy = () => randomBytes(32);

  async function createGroup() {
    const gid = Buffer.from([0, HASHES.indexOf(hash), ...randomBytes(14)]);
    const created = await output("group_create", gid, entropy());
    const [file, issuerKey] = [created.subarray(0, 272), created.subarray(272)];
    const gamma = toInteger(issuerKey.subarray(16));
    const [h1, h2] = ["h1", "h2"].map(
      (name) =>
        hashToG1(
          hash,
          Buffer.from([...Buffer.from(`anonattest/epid/generator/${name}`), ...gid]),
        )[1],
    );
    expect(hex(created)).toBe(hex([gid, h1, h2, G2.fromLogarithm(gamma), gid, gamma]));

    /** A = (g1 + f hb) / (x + gamma) */
    function expectKey(full, split) {
      const [x, f] = [full.subarray(80, 112), full.subarray(112, 144)].map(toInteger);
      const hb = split ? hashToG1(hash, file.subarray(16, 80))[1] : h1;
      const a = G1.mul(G1.add(G1.generator, G1.mul(hb, f)), Fp.invert(Fp.add(x, gamma)));
      expect(hex(full.subarray(0, 144))).toBe(hex([gid, a, x, f]));
    }
    return { file: sized(file), issuer: [sized(file), sized(issuerKey)], expectKey };
  }

  test("has derived generators, and issues keys that meet the equation", async () => {
    const { file, issuer, expectKey } = await createGroup();
    for (const split of [false, true]) {
      const [secret, nonce] = [await output("join_secret", entropy()), entropy()];
      const asked = await output("join_request", file, split, secret, nonce, entropy());
      const credential = await output("issue_credential", issuer, sized(asked), nonce, entropy());
      expectKey(Buffer.concat([credential, secret]), split);
      expectKey(await output("issue_key", issuer, split, entropy()), split);
    }
    const compressed = await output("issue_compressed_key", issuer, entropy());
    expectKey(await output("key_expand", file, sized(compressed)), false);
  });
});

/** Every option with SHA-256. With the other hashes, the most involved way for each kind of key. */
const SIGNINGS = ["member", "member-split"].flatMap((member) => [
  { hash: "sha256", member, named: false, presigned: false },
  { hash: "sha256", member, named: true, presigned: false, list: "sigrl-5" },
  { hash: "sha256", member, named: false, presigned: true, list: "sigrl-4" },
  { hash: "sha256", member, named: true, presigned: true, list: "sigrl-0" },
  ...HASHES.slice(1).map((hash) => ({
    hash,
    member,
    named: true,
    presigned: false,
    list: "sigrl-1",
  })),
]);

test.each(SIGNINGS)(
  "signing: $hash $member, named $named, presigned $presigned, $list",
  async ({ hash, member, named, presigned, list }) => {
    const file = (name) => name && vector(`${hash}/${name}.bin`);
    const files = {
      group: file("group"),
      basename: named ? basename : undefined,
      sigRl: file(list),
    };
    const signer = [
      sized(files.group),
      sized(file(member)),
      optional(files.basename),
      optional(files.sigRl),
    ];
    const entropy = randomBytes(presigned ? 64 : 32);
    const signing = (tables) => request("sign", signer, tables, sized(message), entropy);
    const builds = buildsWithHash(hash);
    const sig = await outputOf(signing(false), builds);
    await expectAnswers(
      [
        [signing(true), [RESULTS.OK, sig]],
        [verifyRequest({ ...files, sig, msg: message }, false), RESULTS.OK],
      ],
      builds,
    );
  },
);

test("a plain signature whose first proof spells a fitting count is known to be misread", () => {
  // 5 plain proofs and 4 split ones both take 1160 bytes.
  const signature = (splitCount) =>
    sized([randomBytes(356), u32(5), randomBytes(28), u32(splitCount), randomBytes(768)]);
  return expectAnswers(
    [
      [false, 4, true],
      [false, 5, false],
      [false, 4 + 2 ** 26, false], // 192 times this count fits only modulo 2^32
      [true, 4, false],
    ].map(([split, count, misread]) => [
      request("is_misread", split, signature(count)),
      [RESULTS.OK, misread],
    ]),
  );
});
