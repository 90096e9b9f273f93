// node tests/vectors/make/crafted.mjs > tests/vectors/crafted.json
// Inputs that pass every check but one. Nothing here uses the library, and nothing is random.

import { createCipheriv, createECDH, createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { Field } from "@noble/curves/abstract/modular.js";

const read = (name) => readFileSync(new URL(`../${name}`, import.meta.url));
const hex = (digits) => Buffer.from(digits, "hex");
const toInteger = (bytes) => BigInt(`0x${bytes.toString("hex")}`);
const integerAt = (bytes, at) => toInteger(bytes.subarray(at, at + 32));
/** An integer takes 32 bytes. */
const bytesOf = (part) =>
  typeof part === "bigint" ? hex(part.toString(16).padStart(64, "0")) : Buffer.from(part);
const concat = (...parts) => Buffer.concat(parts.map(bytesOf));
const digestOf = (hash, parts) => hash.update(concat(...parts)).digest();
const sha256 = (...parts) => digestOf(createHash("sha256"), parts);
const hmac = (key, ...parts) => digestOf(createHmac("sha256", key), parts);

const Fq = Field(0xfffffffffffcf0cd46e5f25eee71a49f0cdc65fb12980a82d3292ddbaed33013n);
const Fp = Field(0xfffffffffffcf0cd46e5f25eee71a49e0cdc65fb1299921af62d536cd10b500dn);
const Hp = (...parts) => Fp.create(toInteger(sha256(...parts)));
const known = JSON.parse(read("daa/known-answers.json"));

/** A CA and its signature on an empty GroupRL, with an s so small that s + n fits as well. */
function smallS() {
  const certificate = read("epid/ca.bin");
  const [prime, , b, r, , n] = [0, 1, 2, 3, 4, 5].map((i) => integerAt(certificate, 68 + 32 * i));
  const [Fn, signed, s] = [Field(n), hex("0200000f0000000000000000"), 5n];
  const key = createECDH("prime256v1");
  key.setPrivateKey(bytesOf(Fn.div(Fn.create(s - toInteger(sha256(signed))), r))); // for k = 1
  const rootOfB = Field(prime).sqrt(b);
  return {
    key: key.getPublicKey().subarray(1),
    file: concat(signed, r, s),
    sPlusN: concat(signed, r, s + n),
    pointWithZeroX: concat(0n, rootOfB),
    pointWithPrimeX: concat(prime, rootOfB),
  };
}

const times = ([a, b], [c, d]) => [Fq.create(a * c - b * d), Fq.create(a * d + b * c)];
const cube = (x) => times(x, times(x, x));
const isSquare = (a) => Fq.pow(a, (Fq.ORDER - 1n) / 2n) === 1n;

/** On the twist that `point` is on, one with a small x, also with q added to either part of it. */
function smallTwistPoint(point) {
  const [x0, x1, ...y] = [0, 32, 64, 96].map((at) => integerAt(point, at));
  const b = times(y, y).map((part, i) => part - cube([x0, x1])[i]);
  for (let x = 1n; ; x++) {
    const [a0, a1] = cube([x, 1n]).map((part, i) => Fq.create(part + b[i]));
    const norm = Fq.create(a0 * a0 + a1 * a1);
    if (!isSquare(norm)) continue;
    const halves = [1n, -1n].map((sign) => Fq.div(Fq.create(a0 + sign * Fq.sqrt(norm)), 2n));
    const y0 = Fq.sqrt(halves.find(isSquare));
    const withX = (...parts) => concat(...parts, y0, Fq.div(a1, Fq.add(y0, y0)));
    const q = Fq.ORDER;
    return { canonical: withX(x, 1n), real: withX(x + q, 1n), imaginary: withX(x, 1n + q) };
  }
}

/** Proofs whose nonce is 0, so that each commitment is the identity and s = c times the key. */
function zeroNonce() {
  const [p1, n] = [concat([4], 1n, 2n), 1n];
  const c = Hp(n, Hp([4], 0n, 0n, p1, p1, "join"));
  const [identity, p2] = [concat([4], 0n, 0n, 0n, 0n), hex(known.twistMap[0].wire)];
  const groupC = Hp(identity, identity, p2, p2, p2);
  return { request: concat(p1, c, c, n), group: concat(p2, p2, groupC, groupC, groupC) };
}

/** A MAC key of zeros, sealed as if the shared point were known. The first three are x coordinates. */
function blobFor(shared, ephemeral, endorsement, keyArea) {
  const [first, name] = [hex("00000001"), concat([0, 0x0b], sha256(keyArea))];
  const seed = sha256(first, shared, "IDENTITY\0", ephemeral, endorsement);
  const cipherKey = hmac(seed, first, "STORAGE\0", name, hex("00000080")).subarray(0, 16);
  const cipher = createCipheriv("aes-128-cfb", cipherKey, Buffer.alloc(16));
  const body = cipher.update(concat([0, 32], 0n));
  return concat([0, 32], hmac(hmac(seed, first, "INTEGRITY\0", hex("00000100")), body, name), body);
}

/** What follows a challenge's nonce, from a sender whose ephemeral key has a small order. */
function weakChallenges() {
  const { ekPublic, daaPublic } = known.softwareJoin;
  const blob = blobFor(0n, 0n, hex(ekPublic).subarray(-66, -34), hex(daaPublic));
  const hello = read("daa-bls12-381/hello.bin");
  const withZeroX = (flags) => concat([flags], Buffer.alloc(47));
  const orderThree = withZeroX(0x80);
  const guessing = (flags) =>
    concat(
      blobFor(withZeroX(flags), orderThree, hello.subarray(-48), hello.subarray(12, 60)),
      orderThree,
    );
  return {
    identity: concat(blob, [0, 32], 0n, [0, 32], 0n),
    orderThree: concat(...[0x80, 0xa0, 0xc0].map(guessing)),
  };
}

const crafted = {
  smallS: smallS(),
  epidTwist: smallTwistPoint(read("epid/sha256/group-bare.bin").subarray(-128)),
  daaTwist: smallTwistPoint(read("daa/group.bin").subarray(-128)),
  zeroNonce: zeroNonce(),
  weakChallenges: weakChallenges(),
};
const inHex = (_, value) =>
  value.type === "Buffer" ? Buffer.from(value.data).toString("hex") : value;
console.log(JSON.stringify(crafted, inHex, 1));
