/** The files of EPID 2.0 on FP256BN, and those of its relatives that have to be refused by name. */

import {
  COMPRESSED_KEY_BYTES,
  FILE_TYPES,
  GID_BYTES,
  SIGNED_FILE_OVERHEAD,
  SIZES,
  SPLIT_REQUEST_BYTES,
  VERIFIER_PRECOMPUTATION_BYTES,
} from "../constants/epid.js";
import { CA_CERTIFICATE_BYTES, CA_SECRET_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import type { FileKind } from "./kinds.js";
import { Evidence, type Match, type Records, wordAt } from "./match.js";

const {
  CREDENTIAL_BYTES,
  GROUP_BYTES,
  ISSUER_KEY_BYTES,
  KEY_BYTES,
  MEMBER_PRECOMPUTATION_BYTES,
  PLAIN_REQUEST_BYTES,
} = SIZES.fp256bn;

export const HEADER_BYTES = 4;
export const COUNT_BYTES = 4;
export const HEADER_TYPES = {
  ...FILE_TYPES,
  ca: 0x11,
  keyRevocationRequest: 0x03,
  signatureRevocationRequest: 0x0b,
  groupRevocationRequest: 0x13,
} as const;
type HeadedKind = keyof typeof HEADER_TYPES;

const HEADER_VERSIONS = { epid2: 0x0200, "epid1.1": 0x0100, sgx: 0x0002 } as const;
type Dialect = keyof typeof HEADER_VERSIONS;
const SGX_SHORTFALL = GID_BYTES - 4;
/** Around a bulk key: product id, key id and security version before it, and a checksum after. */
const BULK_KEY_PREFIX = 14;
const BULK_KEY_SUFFIX = 20;
const SIGNED_GROUP_BYTES = GROUP_BYTES + SIGNED_FILE_OVERHEAD;

/** A fixed part that ends in a count, and that many entries. */
export type Counted = readonly [fixed: number, entry: number];

const LISTS = {
  privRl: [24, 32],
  sigRl: [24, 128],
  groupRl: [8, 16],
  verifierRl: [88, 64],
} as const satisfies Record<string, Counted>;
export const PLAIN_SIGNATURES: Record<Curve, Counted> = {
  fp256bn: [360, 160],
  "bls12-381": [324, 144],
};
const PLAIN_SIGNATURE = PLAIN_SIGNATURES.fp256bn;
const SPLIT_SIGNATURE: Counted = [392, 192];
const GROUP_REQUEST: Counted = [HEADER_BYTES + COUNT_BYTES, GID_BYTES + 1];

export function statedSize(bytes: Uint8Array, [fixed, entry]: Counted, start = 0): number {
  return fixed + entry * wordAt(bytes, start + fixed - COUNT_BYTES);
}

const fits = (bytes: Uint8Array, layout: Counted) => bytes.length === statedSize(bytes, layout);

const signedBodyOf = (file: Uint8Array) =>
  file.subarray(HEADER_BYTES, HEADER_BYTES - SIGNED_FILE_OVERHEAD);

/** The first hex digit of a group id is its schema, which is 0. */
const beginsWithGroupId = (bytes: Uint8Array) => (bytes[0] ?? 0xff) < 0x10;

function hasHeader(bytes: Uint8Array, kind: HeadedKind, scheme: Dialect = "epid2"): boolean {
  return wordAt(bytes, 0) === HEADER_VERSIONS[scheme] * 0x1_0000 + HEADER_TYPES[kind];
}

/** Whole records of one size that all pass `test`, without their first and last bytes. */
function equalRecords(
  bytes: Uint8Array,
  size: number,
  test: (record: Uint8Array) => boolean,
  [before, after] = [0, 0],
): Records | undefined {
  const count = bytes.length / size;
  if (count === 0 || !Number.isInteger(count)) return undefined;
  const record = (index: number) => bytes.subarray(index * size, (index + 1) * size);
  for (let index = 0; index < count; index++) if (!test(record(index))) return undefined;
  return { count, at: (index) => record(index).subarray(before, size - after) };
}

/** Each record: a header, a group id, a plain signature, and a message with its length. */
function signatureRequests(bytes: Uint8Array): Records | undefined {
  const starts: number[] = [];
  let end = 0;
  while (hasHeader(bytes.subarray(end), "signatureRevocationRequest")) {
    starts.push(end);
    end += HEADER_BYTES + GID_BYTES;
    end += statedSize(bytes, PLAIN_SIGNATURE, end);
    end += COUNT_BYTES + wordAt(bytes, end);
    if (!(end < bytes.length)) break;
  }
  if (starts.length === 0 || end !== bytes.length) return undefined;
  const at = (index: number) =>
    bytes.subarray((starts[index] as number) + HEADER_BYTES, starts[index + 1]);
  return { count: starts.length, at };
}

/** Views of what follows the group id in a record of a request to revoke signatures. */
export function splitSignatureRequest(record: Uint8Array) {
  const end = GID_BYTES + statedSize(record, PLAIN_SIGNATURE, GID_BYTES);
  return {
    signature: record.subarray(GID_BYTES, end),
    message: record.subarray(end + COUNT_BYTES),
  };
}

/** The size of a signature's fixed part, which ends in its count of proofs. Split is tried first. */
export function fixedSizeOfSignature(bytes: Uint8Array, curve: Curve): number | undefined {
  const split = curve === "fp256bn" ? [SPLIT_SIGNATURE] : [];
  return [...split, PLAIN_SIGNATURES[curve]].find((layout) => fits(bytes, layout))?.[0];
}

function groupRequests(bytes: Uint8Array): Records | undefined {
  if (!hasHeader(bytes, "groupRevocationRequest") || !fits(bytes, GROUP_REQUEST)) return undefined;
  const [fixed, entry] = GROUP_REQUEST;
  const at = (index: number) => bytes.subarray(fixed + index * entry, fixed + (index + 1) * entry);
  return { count: (bytes.length - fixed) / entry, at };
}

function* byStructure(bytes: Uint8Array): Generator<Omit<Match, "scheme" | "evidence">> {
  const body = signedBodyOf(bytes);
  if (hasHeader(bytes, "ca") && bytes.length === CA_CERTIFICATE_BYTES) yield { kind: "ca" };
  if (fits(bytes, PLAIN_SIGNATURE) || fits(bytes, SPLIT_SIGNATURE)) yield { kind: "signature" };
  for (const kind of ["privRl", "sigRl", "groupRl"] as const) {
    if (hasHeader(bytes, kind) && fits(body, LISTS[kind])) yield { kind, signed: true };
    if (fits(bytes, LISTS[kind])) yield { kind, signed: false };
  }
  if (fits(bytes, LISTS.verifierRl)) yield { kind: "verifierRl" };

  const groups = equalRecords(bytes, SIGNED_GROUP_BYTES, (record) => hasHeader(record, "group"));
  if (groups?.count === 1) yield { kind: "group", signed: true };
  else if (groups) yield { kind: "bulkGroups", signed: true, records: groups };

  const isKeyRequest = (record: Uint8Array) => hasHeader(record, "keyRevocationRequest");
  const requests = [
    [
      "keyRevocationRequest",
      equalRecords(bytes, HEADER_BYTES + KEY_BYTES, isKeyRequest, [HEADER_BYTES, 0]),
    ],
    ["signatureRevocationRequest", signatureRequests(bytes)],
    ["groupRevocationRequest", groupRequests(bytes)],
  ] as const;
  for (const [kind, records] of requests) if (records) yield { kind, records };
}

const SIZES_WITH_GROUP_ID: Record<number, FileKind> = {
  [KEY_BYTES]: "key",
  [COMPRESSED_KEY_BYTES]: "key",
  [ISSUER_KEY_BYTES]: "issuerKey",
  [CREDENTIAL_BYTES]: "credential",
  [VERIFIER_PRECOMPUTATION_BYTES]: "verifierPrecomputation",
};
const OTHER_SIZES: Record<number, FileKind> = {
  [CA_SECRET_BYTES]: "secret",
  [PLAIN_REQUEST_BYTES]: "joinRequest",
  [SPLIT_REQUEST_BYTES]: "joinRequest",
  [MEMBER_PRECOMPUTATION_BYTES]: "memberPrecomputation",
};

function* bySize(bytes: Uint8Array): Generator<Omit<Match, "scheme" | "evidence">> {
  const size = bytes.length;
  if (size === GROUP_BYTES) yield { kind: "group", signed: false };
  const kind = OTHER_SIZES[size] ?? (beginsWithGroupId(bytes) && SIZES_WITH_GROUP_ID[size]);
  if (kind) yield { kind };
  for (const keySize of [KEY_BYTES, COMPRESSED_KEY_BYTES]) {
    const records = equalRecords(
      bytes,
      BULK_KEY_PREFIX + keySize + BULK_KEY_SUFFIX,
      (record) => beginsWithGroupId(record.subarray(BULK_KEY_PREFIX)),
      [BULK_KEY_PREFIX, BULK_KEY_SUFFIX],
    );
    if (records) yield { kind: "bulkKeys", records };
  }
}

function hasShortGroupIdList(body: Uint8Array, kind: FileKind): boolean {
  if (kind !== "privRl" && kind !== "sigRl") return false;
  const [fixed, entry] = LISTS[kind];
  return fits(body, [fixed - SGX_SHORTFALL, entry]);
}

/** Files that have EPID 2.0's layout but for a shorter group id. */
function* inSgxDialect(bytes: Uint8Array): Generator<FileKind> {
  const size = bytes.length + SGX_SHORTFALL;
  if (size === GROUP_BYTES) yield "group";
  if (size === SIGNED_GROUP_BYTES && hasHeader(bytes, "group")) yield "group";
  if (size === KEY_BYTES) yield "key";
  for (const kind of ["privRl", "sigRl"] as const) if (hasShortGroupIdList(bytes, kind)) yield kind;
}

function byHeader(bytes: Uint8Array, scheme: Dialect): Match[] {
  return (Object.keys(HEADER_TYPES) as HeadedKind[])
    .filter((kind) => hasHeader(bytes, kind, scheme))
    .map((kind) => ({ kind, scheme, evidence: Evidence.hint }));
}

/**
 * Every kind that the file may be, the likeliest first. A header alone comes after a size, since a
 * group id may look like one.
 */
export function epidMatchesOf(bytes: Uint8Array): Match[] {
  const scheme = "epid2" as const;
  const { structure, size, hint } = Evidence;
  const stated = [...byStructure(bytes)].map((found) => ({
    ...found,
    scheme,
    evidence: structure,
  }));
  const sized = [...bySize(bytes)].map((found) => ({ ...found, scheme, evidence: size }));
  if (stated.length > 0) return [...stated, ...sized];

  // SGX's empty SigRL has the 80 bytes of a compressed key, so there its count decides.
  const foreign = [...byHeader(bytes, "epid1.1"), ...byHeader(bytes, "sgx")];
  const isForeignList = foreign.some(({ kind }) => hasShortGroupIdList(signedBodyOf(bytes), kind));
  if (isForeignList) return [...foreign, ...sized];
  if (sized.length > 0) return [...sized, ...byHeader(bytes, scheme)];
  if (foreign.length > 0) return foreign;
  const dialect = [...inSgxDialect(bytes)];
  if (dialect.length === 0) return byHeader(bytes, scheme);
  return dialect.map((kind) => ({ kind, scheme: "sgx", evidence: hint }));
}
