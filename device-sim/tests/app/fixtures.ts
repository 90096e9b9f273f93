// The SHA-256 group of the test vectors, with its CA and issuer, and boards in each state.

import { createHash, createPrivateKey, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createCa, createIssuer, createMember, createVerifier } from "@anonattest/sdk/epid";
import { expect } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { ca, group, key, message, vector } from "../../../tests/support/vectors.js";
import { NativeBoard } from "../support/native.js";

export const authority = await createCa({ key: vector("ca-secret.bin") });
export const issuer = await createIssuer({ group, key: vector("sha256/issuer-key.bin") });

export const sha256 = (...pieces) =>
  pieces.reduce((hash, piece) => hash.update(piece), createHash("sha256")).digest();

export const seed = sha256("seed");
export const nonce = sha256("nonce");
export const precomputation = vector("sha256/member-precomp.bin");
export const TERMS = { ca, group, seed };
export const FACTORY = { ...TERMS, key, precomputation };

/** The smallest, the usual and the largest sectors that boards have. */
export const GEOMETRIES = [
  { sectorBytes: 1024, flashBytes: 200 * 1024 },
  { sectorBytes: 4096, flashBytes: 256 * 1024 },
  { sectorBytes: 128 * 1024, flashBytes: 7 * 128 * 1024 },
];

/** Offsets in a bank, as docs/device-protocol.md gives them. */
export const RECORD = {
  format: 4,
  scheme: 12,
  seed: 16,
  listOffset: 1232,
  joinSecret: 1276,
  daa: { endorsementKey: 1116, seed: 1149, key: 1181 },
  digest: 2960,
  marks: 2996,
};

/** The bank that holds a record, as a view of `flash`. */
export function bankIn(flash, sectorBytes = 4096) {
  const size = Math.max(4096, sectorBytes);
  const banks = [0, size].map((start) => flash.subarray(start, start + size));
  return banks.find((bank) => bank.subarray(0, 4).toString() === "anat");
}

export const joinSecretOf = (board) =>
  bankIn(board.flash(), board.settings.sectorBytes).subarray(
    RECORD.joinSecret,
    RECORD.joinSecret + 32,
  );

export function daaSecretsOf(board) {
  const bank = bankIn(board.flash(), board.settings.sectorBytes);
  const secretAt = ([name, offset]) => [name, bank.subarray(offset, offset + 32)];
  return Object.fromEntries(Object.entries(RECORD.daa).map(secretAt));
}

/** Whether any eight bytes of the secret, from a multiple of eight, are among `bytes`. */
export function holdsPartOf(bytes, secret) {
  for (let start = 0; start < secret.length; start += 8) {
    if (bytes.includes(secret.subarray(start, start + 8))) return true;
  }
  return false;
}

/** The numbers of a C header's enumerators. */
function enumeratorsOf(path) {
  const pairs = readFileSync(join(ROOT, path), "utf8").matchAll(/\b([A-Z][A-Z_\d]+) = (\w+)/g);
  return Object.fromEntries([...pairs].map(([, name, value]) => [name, Number(value)]));
}

const RESULTS = enumeratorsOf("core/include/anonattest/result.h");

/** `refusal` is the name of a device's code, or a result of the core without its prefix. */
export function expectRefusal(promise, refusal) {
  const result = RESULTS[`ANONATTEST_${refusal}`];
  return expect(promise).rejects.toMatchObject(result ? { result } : { code: refusal });
}

const member = await createMember({ group, key });
export const ownEntry = member.sign(message).subarray(0, 128);

/** Entries of no member: each pairs two different points of other signatures. */
const POINTS = Array.from({ length: 12 }, () => member.sign(message)).flatMap((signature) => [
  signature.subarray(64, 128),
  signature.subarray(128, 192),
]);
const STRANGERS = POINTS.flatMap((b) =>
  POINTS.filter((k) => k !== b).map((k) => Buffer.concat([b, k])),
);
export const strangers = (count, from = 0) => STRANGERS.slice(from, from + count);

/** A signed SigRL of exactly this version. */
export function sigRlOf(version, entries, { signer = authority, owner = group } = {}) {
  const numbers = Buffer.alloc(8);
  numbers.writeUInt32BE(version, 0);
  numbers.writeUInt32BE(entries.length, 4);
  return signer.sign("sigRl", Buffer.concat([owner.subarray(4, 20), numbers, ...entries]));
}

/** The SDK's CA signs no list with a bad entry. */
export function signedAgain(file) {
  const [d, x, y] = [authority.exportKey(), ca.subarray(4, 36), ca.subarray(36, 68)].map((bytes) =>
    Buffer.from(bytes).toString("base64url"),
  );
  const key = createPrivateKey({ format: "jwk", key: { kty: "EC", crv: "P-256", d, x, y } });
  const contents = file.subarray(0, -64);
  return Buffer.concat([contents, sign("sha256", contents, { key, dsaEncoding: "ieee-p1363" })]);
}

/** Has the device sign, and the SDK accept the signature. */
export async function expectSigns(device, { sigRl, basename, text = message, of = group } = {}) {
  const signed = await device.sign(text, { basename });
  const verifier = await createVerifier({ group: of, sigRl, basename });
  expect(verifier.verify(signed.signature, text).status).toBe("valid");
  return signed;
}

/** A board that has been provisioned, by default with the vectors' key. */
export async function provisioned(options = FACTORY, settings = {}) {
  const board = new NativeBoard(settings);
  await board.run((device) => device.provision(options));
  return board;
}
