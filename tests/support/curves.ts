/** What a test needs in order to run on both curves. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/run.mjs";
import { vector } from "./vectors.ts";

export const BLS = "bls12-381";
export const CURVES = ["fp256bn", BLS];

/** The value for this curve. */
export const on = (curve, fp256bn, bls12381) => (curve === BLS ? bls12381 : fp256bn);

export const blsPath = (scheme, name) => join(ROOT, `tests/vectors/${scheme}-${BLS}`, name);
export const blsVector = (scheme, name) =>
  new Uint8Array(readFileSync(blsPath(scheme, `${name}.bin`)));

/** For each of EPID's vectors on BLS12-381, the one that plays its part on FP256BN. */
const COUNTERPARTS = {
  ca: "ca",
  "ca-secret": "ca-secret",
  "other-ca": "other-ca",
  group: "sha256/group",
  "group-bare": "sha256/group-bare",
  "issuer-key": "sha256/issuer-key",
  member: "sha256/member",
  "member-second": "sha256/member-split",
  "member-key-revoked": "sha256/member-key-revoked",
  "member-sig-revoked": "sha256/member-sig-revoked",
  precomputation: "sha256/member-precomp",
  "other-group": "sha384/group",
  "other-issuer-key": "sha384/issuer-key",
  "other-member": "sha384/member",
  "other-sigrl": "sha384/sigrl-1",
  privrl: "sha256/privrl-3",
  sigrl: "sha256/sigrl-5",
  "sigrl-bare": "sha256/sigrl-5-bare",
  "sigrl-1": "sha256/sigrl-1",
  grouprl: "grouprl-other-groups",
  verifierrl: "sha256/verifierrl-split-member",
  message: "msg/text",
  basename: "msg/basename",
  "sig-plain": "sigs/sha256-plain-random-base",
  "sig-named": "sigs/sha256-plain-name-base-sigrl-5",
  "sig-second": "sigs/sha256-split-name-base-sigrl-5",
  "sig-revoked-key": "sigs/revoked-key",
  "sig-b-order-3": "sigs/b-off-curve",
  "group-w-plus-order-13": "odd/group-w-outside-subgroup.group",
  "sigrl-entry-plus-order-3": "odd/sigrl-entry-off-curve.sigRl",
};

/** EPID's vectors on one curve, by their names on BLS12-381. */
export function epidOn(curve) {
  const read = (name) =>
    curve === BLS ? blsVector("epid", name) : vector(`${COUNTERPARTS[name]}.bin`);
  const [header, point] = on(curve, [0, 64], [12, 48]);
  return {
    read,
    ca: read("ca"),
    group: read("group"),
    key: read("member"),
    message: read("message"),
    basename: read("basename"),
    /** The bytes of a bare file's header, of what precedes a signed file's fields, and of a point. */
    header,
    signedHeader: on(curve, 4, 12),
    point,
    /** The bare file inside a signed one. */
    bareOf: (signed) => signed.subarray(...on(curve, [4, -64], [0, -68])),
    pseudonymOf: (signature) => signature.subarray(header + point, header + 2 * point),
  };
}
