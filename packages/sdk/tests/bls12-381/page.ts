/** docs/bls12-381-formats.md, with @noble/curves and node:crypto. Nothing here comes from the SDK. */

import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { ROOT } from "../../../../scripts/run.mjs";
import { blsVector } from "../../../../tests/support/curves.ts";

export const { G1, G2, pairing } = bls12_381;
export const { Fp12, Fr } = bls12_381.fields;
export const [P1, P2] = [G1.Point.BASE, G2.Point.BASE];

const PAGE = readFileSync(join(ROOT, "docs/bls12-381-formats.md"), "utf8");
const LETTERS = { epid: "EP", daa: "DA" };
const HEADINGS = { epid: "EPID", daa: "ECC-DAA" };

const integer = (bytes) => BigInt(`0x${Buffer.from(bytes).toString("hex")}`);

function encode(part) {
  if (typeof part === "bigint") return Fr.toBytes(part);
  return part.toBytes?.() ?? Buffer.from(part);
}

/** ‖, over bytes, text, scalars and points. */
export const concat = (...parts) => Buffer.concat(parts.map(encode));
export const sha256 = (...parts) =>
  createHash("sha256")
    .update(concat(...parts))
    .digest();
export const modP = (bytes) => integer(bytes) % Fr.ORDER;
export const hex = (digits) => Buffer.from(digits, "hex");

export function hashToG1(scheme, ...parts) {
  const [, DST] = PAGE.match(new RegExp(`^\\| ${scheme.toUpperCase()} \\| \`(.*)\``, "m"));
  return G1.hashToCurve(concat(...parts), { DST });
}

/** The coefficients of 1, v, v², w, vw and v²w, each as its real and then its imaginary part. */
export function encodeGt({ c0, c1 }) {
  const parts = [c0, c1]
    .flatMap((half) => [half.c0, half.c1, half.c2])
    .flatMap((z) => [z.c0, z.c1]);
  return hex(parts.map((part) => part.toString(16).padStart(96, "0")).join(""));
}

/** By kind, what the page's table gives as its size, such as "36 + 32 n" or "204 or 300". */
export function statedSizes(scheme) {
  const section = PAGE.split(`\n## ${HEADINGS[scheme]}\n`)[1].split("\n## ")[0];
  const rows = section.matchAll(/^\| (\d+) \| [^|]+ \| ([^|]+) \|/gm);
  return new Map([...rows].map(([, kind, size]) => [Number(kind), size.replace(",", "")]));
}

/** Reads the fields of a file in order, after checking its header. */
class Reader {
  constructor(scheme, kind, file) {
    this.file = Buffer.from(typeof file === "string" ? blsVector(scheme, file) : file);
    this.at = 0;
    const header = concat(hex("ffffffffffff"), LETTERS[scheme], [1, kind, 2, 0]);
    if (!this.bytes(12).equals(header)) throw new Error(`not a file of kind ${kind}`);
  }

  bytes(size) {
    if (this.at + size > this.file.length) throw new Error("the file is too short");
    this.at += size;
    return this.file.subarray(this.at - size, this.at);
  }

  get isAtEnd() {
    return this.at === this.file.length;
  }

  word = () => this.bytes(4).readUInt32BE();
  scalar = () => Fr.fromBytes(this.bytes(32));
  g1 = () => G1.Point.fromBytes(Uint8Array.from(this.bytes(48)));
  g2 = () => G2.Point.fromBytes(Uint8Array.from(this.bytes(96)));
  times = (count, read) => Array.from({ length: count }, () => read());

  /** Whether the next 64 bytes are the CA's signature over all that precedes them. */
  isSignedBy(certificate) {
    const [x, y] = [4, 36].map((at) =>
      concat(certificate.subarray(at, at + 32)).toString("base64url"),
    );
    const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
    const signed = this.file.subarray(0, this.at);
    return verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, this.bytes(64));
  }
}

/** What `read` makes of a file, which it must take to its last byte. */
export const parser = (scheme) => (kind, file, read) => {
  const reader = new Reader(scheme, kind, file);
  const fields = read(reader);
  if (!reader.isAtEnd) throw new Error("the file is too long");
  return fields;
};

/** s G − c V: what a proof of V's logarithm committed to. */
export const commitment = (s, G, c, V) => G.multiplyUnsafe(s).subtract(V.multiplyUnsafe(c));
