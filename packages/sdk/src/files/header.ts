/**
 * The header of our own files, as in core/src/protocol/header.h. Every file of BLS12-381 has it,
 * and on FP256BN only DAA's containers. No point, scalar or group id of FP256BN begins so.
 */

import { beginsWith, holdsAt } from "../bytes.js";
import { CURVES, type Curve } from "../curves.js";
import type { Scheme } from "./kinds.js";

const MAGIC = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
const LETTERS = { epid2: [0x45, 0x50], daa: [0x44, 0x41] } as const;
const VERSION = 1;
const VERSION_OFFSET = 8;
const KIND_OFFSET = 9;
const CURVE_OFFSET = 10;

export const OWN_HEADER_BYTES = 12;

/** The header's number for each kind: see docs/bls12-381-formats.md. */
const HEADER_KINDS = {
  epid2: {
    group: 1,
    privRl: 2,
    sigRl: 3,
    groupRl: 4,
    verifierRl: 5,
    issuerKey: 6,
    joinRequest: 7,
    credential: 8,
    key: 9,
    signature: 10,
    memberPrecomputation: 11,
    joinSecret: 12,
  },
  daa: {
    signedGroup: 1,
    signedPrivRl: 2,
    signedVerifierRl: 3,
    key: 4,
    hostState: 5,
    group: 6,
    issuerKey: 7,
    joinRequest: 8,
    credential: 9,
    signature: 10,
    privRl: 11,
    verifierRl: 12,
    endorsementKey: 13,
    joinHello: 14,
    joinChallenge: 15,
    joinResponse: 16,
    pendingJoin: 17,
    membership: 18,
    joinSecret: 19,
    seed: 20,
    endorsementSecret: 21,
  },
} as const;

export type HeaderKind<Own extends Scheme> = keyof (typeof HEADER_KINDS)[Own] & string;

const numberOf = (curve: Curve) => CURVES.indexOf(curve) + 1;

export function headerOf<Own extends Scheme>(
  scheme: Own,
  kind: HeaderKind<Own>,
  curve: Curve,
): number[] {
  const number = HEADER_KINDS[scheme][kind] as number;
  return [...MAGIC, ...LETTERS[scheme], VERSION, number, numberOf(curve), 0];
}

/** The header of a kind that has none on FP256BN. */
export function fileHeaderOf<Own extends Scheme>(
  scheme: Own,
  kind: HeaderKind<Own>,
  curve: Curve,
): number[] {
  return curve === "fp256bn" ? [] : headerOf(scheme, kind, curve);
}

export function schemeInHeader(file: Uint8Array): Scheme | undefined {
  if (!beginsWith(file, MAGIC)) return undefined;
  return (["epid2", "daa"] as const).find((scheme) => holdsAt(file, MAGIC.length, LETTERS[scheme]));
}

/** What the header says that the file is, whatever its version. */
export function kindInHeader<Own extends Scheme>(
  scheme: Own,
  file: Uint8Array,
): HeaderKind<Own> | undefined {
  if (schemeInHeader(file) !== scheme) return undefined;
  const kinds = Object.keys(HEADER_KINDS[scheme]) as HeaderKind<Own>[];
  return kinds.find((kind) => HEADER_KINDS[scheme][kind] === file[KIND_OFFSET]);
}

/** Of a file with a header. Its last byte is kept for later versions. */
export const hasKnownVersion = (file: Uint8Array): boolean =>
  file[VERSION_OFFSET] === VERSION && file[OWN_HEADER_BYTES - 1] === 0;

/** Undefined for a header that is cut short, or names a curve that this release lacks. */
export function knownCurveOf(file: Uint8Array): Curve | undefined {
  return schemeInHeader(file) ? CURVES[(file[CURVE_OFFSET] ?? 0) - 1] : "fp256bn";
}

/** The curve whose core judges the file. Whatever does not name another goes to FP256BN's. */
export const curveInHeader = (file: Uint8Array): Curve => knownCurveOf(file) ?? "fp256bn";
