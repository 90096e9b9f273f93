import { generateKeyPairSync, randomBytes, X509Certificate } from "node:crypto";
import { ApiError } from "@anonattest/api";
import { createSoftwareSigner, type EndorsementKey, endorsementKeyOf } from "@anonattest/sdk/daa";
import { describe, expect, test } from "vitest";
import { describeRoot, findRoot, readCertificates } from "../src/enrolment/certificates.ts";
import { certifyEndorsementKey, criticalExtension, makeCa, toPem } from "./support/certificates.ts";

const signer = await createSoftwareSigner({ issuerName: "Example" });
const key = await endorsementKeyOf(await signer.hello());
const root = makeCa("Root");
const intermediate = makeCa("Intermediate", { issuer: root });
const leaf = certifyEndorsementKey(intermediate, key);
const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });

const problem = (code: string, cause: RegExp, input: string) =>
  expect.objectContaining({ code, input, message: expect.stringMatching(cause) });

describe("readCertificates", () => {
  const both = [leaf, root.certificate];
  const pem = `subject=\n${toPem(leaf)}\n# The root - 2020\n${toPem(root.certificate)}`;
  const utf16 = Buffer.from(`\uFEFF${pem}`, "utf16le");

  test.each([
    ["PEM with text between", Buffer.from(pem)],
    ["CRLF and a BOM", Buffer.from(`\uFEFF${pem.replaceAll("\n", "\r\n")}`)],
    ["indented PEM", Buffer.from(pem.replaceAll("\n", "\n\u00a0 "))],
    ["UTF-16LE", utf16],
    ["UTF-16BE", Buffer.from(utf16).swap16()],
    ["DER end to end", Buffer.concat(both)],
    ["DER padded with ones", Buffer.concat([...both, Buffer.alloc(300, 0xff)])],
    ["DER padded with zeros", Buffer.concat([...both, Buffer.alloc(300)])],
  ])("reads %s", (_, file) => {
    expect(readCertificates(file, "roots")).toEqual(both);
  });

  test.each([
    ["nothing", "", /no certificate/],
    ["a private key", pem + rsa.privateKey.export({ type: "pkcs8", format: "pem" }), /3.*PRIVATE/],
    ["a key in DER", rsa.privateKey.export({ type: "pkcs8", format: "der" }), /is a key/],
    ["a request", toPem(leaf, "CERTIFICATE REQUEST"), /marked CERTIFICATE REQUEST/],
    ["PEM with no end", pem.slice(0, -30), /block 2 is damaged/],
    ["PEM with a line lost", toPem(leaf).replace(/\n.{64}\n-?(?=.{1,64}\n-)/, "\n"), /damaged/],
    ["DER cut short", leaf.subarray(0, -1), /cut short/],
    ["DER and then other bytes", Buffer.concat([leaf, leaf.subarray(0, 50)]), /damaged/],
  ])("refuses %s", (_, file, cause) => {
    const read = () => readCertificates(Buffer.from(file), "roots");
    expect(read).toThrow(problem("bad-request", cause, "roots"));
  });
});

test("describeRoot gives one short line, and only for a CA", () => {
  expect(describeRoot(intermediate.certificate)).toBe("CN=Intermediate");
  const odd = makeCa(`a\n\u001b[2J${"😀".repeat(200)}`);
  expect(describeRoot(odd.certificate)).toBe(`CN=a??[2J${"😀".repeat(123)}?`);
  expect(() => describeRoot(leaf)).toThrow(problem("bad-request", /not that of a CA/, "roots"));
});

describe("findRoot", () => {
  type Holder = Uint8Array | { certificate: Uint8Array };
  const derOf = (holder: Holder) => ("certificate" in holder ? holder.certificate : holder);
  const now = new Date("2030-01-01");
  const find = (chain: Holder[], roots: Holder[] = [root], endorsed = key) =>
    findRoot({ chain: chain.map(derOf), roots: roots.map(derOf), key: endorsed, now });
  const refused = (found: Promise<number>, cause: RegExp) =>
    expect(found).rejects.toEqual(problem("endorsement-refused", cause, "certificates"));
  const under = (...cas: ReturnType<typeof makeCa>[]) => [
    certifyEndorsementKey(cas[0], key),
    ...cas,
  ];

  const fromJwk = (field = "") => Buffer.from(field, "base64url");
  const { x, y } = root.privateKey.export({ format: "jwk" });
  const size = Buffer.of(0, 32);
  const tails = {
    "bn-p256": key.bytes,
    p256: Buffer.concat([size, fromJwk(x), size, fromJwk(y)]),
    rsa2048: fromJwk(rsa.publicKey.export({ format: "jwk" }).n),
  };

  test.each(Object.entries(tails))("takes a %s key, and no other", async (kind, tail) => {
    const endorsed = { kind, bytes: Buffer.concat([randomBytes(50), tail]) } as EndorsementKey;
    const maker = makeCa("Maker", { privateKey: rsa.privateKey });
    const chain = [certifyEndorsementKey(maker, endorsed)];
    expect(new X509Certificate(chain[0]).verify(rsa.publicKey)).toBe(true);
    expect(await find(chain, [root, maker], endorsed)).toBe(1);
    for (const fromEnd of [1, 40]) {
      const bytes = Buffer.from(endorsed.bytes);
      bytes[bytes.length - fromEnd] ^= 2;
      await refused(find(chain, [maker], { ...endorsed, bytes }), /another key/);
    }
  });

  test("takes no RSA key with another exponent", async () => {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048, publicExponent: 3 });
    const endorsed = { kind: "rsa2048", bytes: fromJwk(privateKey.export({ format: "jwk" }).n) };
    const holder = makeCa("Chip", { issuer: root, privateKey, isCa: false });
    await refused(find([holder], [root], endorsed as EndorsementKey), /another key/);
  });

  test("takes intermediates in any order, among strays and repeats", async () => {
    const lower = makeCa("Lower", { issuer: intermediate });
    const [own] = under(lower);
    expect(await find([own, intermediate, makeCa("Stray"), lower, root])).toBe(0);
    expect(await find([own, lower, own, intermediate, lower])).toBe(0);
  });

  test("trusts an intermediate that is given as a root", async () => {
    expect(await find([leaf], [makeCa("Other"), intermediate])).toBe(1);
  });

  test("goes on past a dead end and an expired copy", async () => {
    const { name, privateKey } = intermediate;
    const crossed = makeCa(name, { privateKey, issuer: makeCa("Unknown") });
    const old = makeCa(name, { privateKey, issuer: root, until: "2021-01-01" });
    expect(await find([leaf, crossed, old, intermediate])).toBe(0);
  });

  test("validates the first certificate, whatever sound ones follow it", async () => {
    const forged = certifyEndorsementKey(makeCa(intermediate.name), key);
    await refused(find([forged, intermediate, leaf]), /issued by CN=Intermediate/);
    await refused(find([forged, forged, intermediate]), /no chain/);
    await refused(find([intermediate, leaf]), /that of a CA/);
  });

  test("trusts no root that the device sends", async () => {
    await refused(find([leaf, intermediate, root], [makeCa(root.name)]), /no chain/);
  });

  test("ends in a loop of cross-signed CAs", async () => {
    const [a, b] = [makeCa("A"), makeCa("B")];
    const aByB = makeCa("A", { privateKey: a.privateKey, issuer: b });
    const bByA = makeCa("B", { privateKey: b.privateKey, issuer: a });
    await refused(find(under(aByB, bByA, a, b)), /no chain/);
    expect(await find(under(aByB, bByA, a), [root, b])).toBe(1);
  });

  test.each([
    [{ isCa: false }, /CN=Lower is not that of a CA/],
    [{ signsCertificates: false }, /key usage/],
    [{ until: "2029-12-31" }, /CN=Lower expired at 2029-12-31/],
    [{ from: "2030-01-02" }, /CN=Lower is not valid until 2030-01-02/],
  ])("refuses an issuer with %o", async (options, cause) => {
    await refused(find(under(makeCa("Lower", { issuer: root, ...options }))), cause);
  });

  test("keeps to a path length", async () => {
    const last = makeCa("Last", { issuer: root, pathLength: 0 });
    expect(await find(under(last))).toBe(0);
    await refused(find(under(makeCa("Beyond", { issuer: last }), last)), /CN=Last allows a path/);
  });

  test.each([
    [{ until: "2029-12-31" }, /endorsement key expired/],
    [{ extensions: [criticalExtension("2.999.2")] }, /critical extension 2.999.2/],
  ])("refuses a leaf that is not sound: %#", async (options, cause) => {
    await refused(find([certifyEndorsementKey(root, key, options)]), cause);
  });

  test("refuses a chain that is empty or too long", async () => {
    await refused(find([]), /no certificate/);
    await refused(find([leaf, ...Array(5).fill(intermediate)]), /more than 5/);
  });

  test("a changed byte gives a refusal, never another error or another root", async () => {
    for (let index = 0; index < leaf.length - 70; index++) {
      const changed = leaf.with(index, leaf[index] ^ 0x14);
      const outcome = await find([changed], [intermediate]).catch((error) => error);
      // The outer length and the algorithm's parameters lie outside what is signed.
      if (outcome !== 0) expect(outcome, `byte ${index}`).toBeInstanceOf(ApiError);
      else expect(index < 4 || index > leaf.length - 90, `byte ${index}`).toBe(true);
    }
  });
});
