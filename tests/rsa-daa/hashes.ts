/** The input of every hash. Only the last part of each may vary in length. */

import { createHash } from "node:crypto";
import { PUBLIC_KEY } from "./formats.js";
import type { PublicKey } from "./group.js";
import { bytesFor, toBytes, toInteger } from "./integers.js";
import { BITS } from "./lengths.js";

type Named<Name extends string> = Readonly<Record<Name, bigint>>;

const COUNTER_BITS = 32;
const SHA256_BITS = 256;
const BASENAME_LABEL = Uint8Array.of(1);
const MESSAGE_LABEL = Uint8Array.of(1);

const sha256 = (parts: Uint8Array[]) => createHash("sha256").update(Buffer.concat(parts)).digest();
const truncate = (digest: Buffer, bits: number) => toInteger(digest.subarray(0, bytesFor(bits)));
const hash = (...parts: Uint8Array[]) => truncate(sha256(parts), BITS.hash);
const each = (bits: number, ...values: bigint[]) => values.map((value) => toBytes(value, bits));

/** SHA-256 in counter mode, with enough output to reduce to `bits` without bias. */
function expand(bits: number, ...parts: Uint8Array[]): bigint {
  const blocks = Array.from({ length: Math.ceil((bits + BITS.slack) / SHA256_BITS) }, (_, index) =>
    sha256([toBytes(BigInt(index), COUNTER_BITS), ...parts]),
  );
  return truncate(Buffer.concat(blocks), bits + BITS.slack);
}

export const hashBasename = (basename: Uint8Array) => expand(BITS.Gamma, BASENAME_LABEL, basename);

export const hashSeed = (seed: Uint8Array, counter: number, issuerName: Uint8Array) =>
  expand(BITS.rho, seed, toBytes(BigInt(counter), COUNTER_BITS), issuerName);

/** Shows that U comes from the TPM that opened the issuer's secret. */
export const endorsementTag = (U: bigint, secret: Uint8Array) =>
  hash(toBytes(U, BITS.modulus), secret);

export const joinDigest = (
  { N, R0, R1, S }: PublicKey,
  { U, NI, maskedU, maskedNI, nonce }: Named<"U" | "NI" | "maskedU" | "maskedNI" | "nonce">,
) =>
  hash(
    ...each(BITS.modulus, N, R0, R1, S, U, maskedU),
    ...each(BITS.Gamma, NI, maskedNI),
    toBytes(nonce, BITS.hash),
  );

/** A TPM adds its nonce to the host's digest, so that the host does not choose the challenge. */
export const tpmChallenge = (digest: bigint, nt: bigint) =>
  hash(toBytes(digest, BITS.hash), toBytes(nt, BITS.slack));

export const offerChallenge = (
  { N, Z, S }: PublicKey,
  { U, vIssuer, A, maskedA, nonce }: Named<"U" | "vIssuer" | "A" | "maskedA" | "nonce">,
) =>
  hash(
    ...each(BITS.modulus, N, Z, S, U, A, maskedA),
    toBytes(vIssuer, BITS.v),
    toBytes(nonce, BITS.slack),
  );

export const signatureDigest = (
  key: PublicKey,
  { zeta, T1, T2, NV }: Named<"zeta" | "T1" | "T2" | "NV">,
  { F1, F2, F3, F4 }: Named<"F1" | "F2" | "F3" | "F4">,
  nonce: Uint8Array,
) =>
  hash(
    PUBLIC_KEY.encode(key),
    ...each(BITS.modulus, T1, T2, F1, F2, F3),
    ...each(BITS.Gamma, zeta, NV, F4),
    nonce,
  );

export const signatureChallenge = (digest: bigint, nt: bigint, message: Uint8Array) =>
  hash(toBytes(tpmChallenge(digest, nt), BITS.hash), MESSAGE_LABEL, message);
