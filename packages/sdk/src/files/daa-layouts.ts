/** ECC-DAA's files on FP256BN. Xaptum's have no header, but each point begins with the byte 4. */

import {
  CONTAINER_OVERHEAD,
  GROUP_ID_BYTES,
  JOIN_NONCE_BYTES,
  RSA_CHALLENGE_BYTES,
  RSA_HELLO_BYTES,
  SIZES,
} from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import { type ContainerKind, containerKindOf, storedSizeOf } from "./daa-container.js";
import { OWN_HEADER_BYTES } from "./header.js";
import type { FileKind } from "./kinds.js";
import { Evidence, type Match, wordAt } from "./match.js";

const {
  CHALLENGE_BYTES,
  CREDENTIAL_BYTES,
  GROUP_KEY_BYTES,
  HELLO_BYTES,
  ISSUED_BYTES,
  ISSUER_KEY_BYTES,
  ISSUER_PUBLIC_BYTES,
  POINT_BYTES,
  REQUEST_BYTES,
  RESPONSE_BYTES,
  SIGNATURE_BYTES,
} = SIZES.fp256bn;

/** The first byte of a point, before x and y. */
export const POINT_MARK = 0x04;
/** The first byte of each message of the join. In a challenge or response, its nonce follows. */
export const MESSAGE_VERSION = 1;
export const AFTER_NONCE = 1 + JOIN_NONCE_BYTES;
/** A list's version and count. */
const LIST_NUMBERS_BYTES = 8;

/** Bytes that every file of a kind has, by their offsets. */
type Marks = Record<number, number>;

function points(start: number, count: number, size = POINT_BYTES): Marks {
  return Object.fromEntries(
    Array.from({ length: count }, (_, i) => [start + i * size, POINT_MARK]),
  );
}

const GROUP_MARKS = points(0, 2, GROUP_KEY_BYTES / 2);

/** Where the marks fail, a file that `isSized` is still taken for a damaged one of its kind. */
const LAYOUTS: readonly { kind: FileKind; sizes: number[]; marks: Marks; isSized?: true }[] = [
  {
    kind: "group",
    sizes: [GROUP_KEY_BYTES, ISSUER_PUBLIC_BYTES],
    marks: GROUP_MARKS,
    isSized: true,
  },
  {
    kind: "signature",
    sizes: [SIGNATURE_BYTES, SIGNATURE_BYTES + POINT_BYTES],
    marks: points(2 * SCALAR_BYTES, 4),
    isSized: true,
  },
  { kind: "credential", sizes: [CREDENTIAL_BYTES, ISSUED_BYTES], marks: points(0, 4) },
  { kind: "joinRequest", sizes: [REQUEST_BYTES], marks: points(0, 1) },
  // An elliptic key's public area begins with 0023, and a blob with the size of its MAC, 0020.
  {
    kind: "joinHello",
    sizes: [HELLO_BYTES, RSA_HELLO_BYTES],
    marks: { 0: MESSAGE_VERSION, 1: 0x00, 2: 0x23 },
  },
  {
    kind: "joinChallenge",
    sizes: [CHALLENGE_BYTES, RSA_CHALLENGE_BYTES],
    marks: { 0: MESSAGE_VERSION, [AFTER_NONCE]: 0x00, [AFTER_NONCE + 1]: 0x20 },
  },
  {
    kind: "joinResponse",
    sizes: [RESPONSE_BYTES],
    marks: { 0: MESSAGE_VERSION, ...points(AFTER_NONCE, 1) },
  },
];

function hasMarks(bytes: Uint8Array, marks: Marks): boolean {
  return Object.entries(marks).every(([offset, byte]) => bytes[Number(offset)] === byte);
}

/** Whether the file begins as a bare group does, as far as it goes. */
export function beginsAsGroup(bytes: Uint8Array): boolean {
  return bytes.length > GROUP_KEY_BYTES / 2
    ? hasMarks(bytes, GROUP_MARKS)
    : bytes[0] === POINT_MARK;
}

function fitsContainer(bytes: Uint8Array, kind: ContainerKind): boolean {
  if (kind === "key" || kind === "hostState") return bytes.length === storedSizeOf(kind, "fp256bn");
  const body = bytes.length - CONTAINER_OVERHEAD;
  if (kind === "group") return body === GROUP_KEY_BYTES || body === ISSUER_PUBLIC_BYTES;
  const [base, entry] = kind === "privRl" ? [0, SCALAR_BYTES] : [POINT_BYTES, POINT_BYTES];
  const fixed = GROUP_ID_BYTES + base + LIST_NUMBERS_BYTES;
  return body === fixed + entry * wordAt(bytes, OWN_HEADER_BYTES + fixed - LIST_NUMBERS_BYTES / 2);
}

function isPseudonyms(bytes: Uint8Array): boolean {
  if (bytes.length % POINT_BYTES !== 0) return false;
  for (let at = 0; at < bytes.length; at += POINT_BYTES) if (bytes[at] !== POINT_MARK) return false;
  return true;
}

function* candidates(bytes: Uint8Array): Generator<Omit<Match, "scheme">> {
  const { structure, size, hint } = Evidence;
  const contained = containerKindOf(bytes);
  if (contained) {
    const signed = contained !== "key" && contained !== "hostState";
    yield {
      kind: contained,
      evidence: fitsContainer(bytes, contained) ? structure : hint,
      ...(signed && { signed }),
    };
    return;
  }

  for (const { kind, sizes, marks, isSized } of LAYOUTS) {
    if (!sizes.includes(bytes.length)) continue;
    const evidence = hasMarks(bytes, marks) ? structure : isSized && size;
    if (evidence) yield { kind, evidence, ...(kind === "group" && { signed: false }) };
  }
  if (bytes.length > 0 && isPseudonyms(bytes))
    yield { kind: "verifierRl", evidence: structure, signed: false };

  if (bytes.length === SCALAR_BYTES)
    yield* [
      { kind: "secret", evidence: size },
      { kind: "key", evidence: size },
    ] as const;
  if (bytes.length === ISSUER_KEY_BYTES) yield { kind: "issuerKey", evidence: size };
  const bareList = { evidence: size, signed: false, isVague: true };
  if (bytes.length % SCALAR_BYTES === 0) yield { kind: "privRl", ...bareList };
  if (bytes.length === 0) yield { kind: "verifierRl", ...bareList };
}

/** Every kind that the file may be, the likeliest first. */
export function daaMatchesOf(bytes: Uint8Array): Match[] {
  return Array.from(candidates(bytes), (found): Match => ({ ...found, scheme: "daa" }));
}
