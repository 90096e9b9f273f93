import { readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { ROOT } from "../../scripts/run.mjs";

export const vectorPath = (name) => join(ROOT, "tests/vectors/epid", name);
export const vector = (name) => new Uint8Array(readFileSync(vectorPath(name)));
export const fromHex = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
export const toHex = (bytes) => Buffer.from(bytes).toString("hex");

/** The SHA-256 group, its CA and its honest member. */
export const ca = vector("ca.bin");
export const group = vector("sha256/group.bin");
export const key = vector("sha256/member.bin");
export const message = vector("msg/text.bin");
export const basename = vector("msg/basename.bin");

/** The field of a manifest's case, and the flag of `anonattest verify` that takes its file. */
export const CASE_FLAGS = {
  group: "--group",
  sig: "--sig",
  msg: "--msg-file",
  basename: "--basename-file",
  ca: "--ca",
  privRl: "--priv-rl",
  sigRl: "--sig-rl",
  groupRl: "--group-rl",
  verifierRl: "--verifier-rl",
};

/** Ours, and any that ANONATTEST_MANIFESTS names. */
export const MANIFESTS = [
  ...["manifest.json", "stricter.json", "bench/manifest.json"].map(vectorPath),
  join(ROOT, "tests/vectors/epid-bls12-381/manifest.json"),
  ...(process.env.ANONATTEST_MANIFESTS ?? "").split(delimiter).filter(Boolean),
];

/** Each case, with the absolute `paths` of its files. */
export function casesOf(manifest) {
  return JSON.parse(readFileSync(manifest, "utf8")).cases.map((testCase) => {
    const fields = Object.keys(CASE_FLAGS).filter((field) => field in testCase);
    const paths = fields.map((field) => [field, resolve(dirname(manifest), testCase[field])]);
    return { name: testCase.name, status: testCase.expect, paths: Object.fromEntries(paths) };
  });
}

/** A copy with one bit inverted. */
export function flipBit(bytes, bit) {
  const copy = Uint8Array.from(bytes);
  copy[bit >> 3] ^= 1 << (bit & 7);
  return copy;
}
