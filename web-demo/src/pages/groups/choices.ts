/** What a group can be made with, and what each choice gains and costs. */

import { CURVE_NAMES, CURVES, type Curve, HASHES, type SchemeName } from "@anonattest/api";
import { hashName, SCHEME_NAMES } from "../../lib/vocabulary.js";

export type Hash = (typeof HASHES)[number];

interface Choice {
  label: string;
  hint: string;
}

const SCHEMES: Record<SchemeName, Choice> = {
  epid: {
    label: SCHEME_NAMES.epid,
    hint: "Can revoke a device by one unlinkable signature. Each such entry makes signing slower.",
  },
  daa: {
    label: SCHEME_NAMES.daa,
    hint: "Suits TPMs, small devices and bulk verifying. Revokes only by key or pseudonym.",
  },
};

const CURVE_CHOICES: Record<Curve, Choice> = {
  fp256bn: {
    label: CURVE_NAMES.fp256bn,
    hint: "About 100 bits of security. The faster one, and that of Intel’s tools and TPM 2.0.",
  },
  "bls12-381": {
    label: CURVE_NAMES["bls12-381"],
    hint: "Roughly 117 to 120 bits of security. Slower, and not for Intel’s tools or TPMs.",
  },
};

const HASH_HINTS: Record<Hash, string> = {
  sha256: "Works on every device.",
  sha384: "For a policy that asks for it.",
  sha512: "For tools that expect it.",
  "sha512-256": "SHA-512, cut to 256 bits.",
};

export const DEFAULT_HASH: Hash = "sha256";

/** Whichever of the two allows only the default hash. */
export function hashLimiterOf(scheme: SchemeName, curve: Curve): string | undefined {
  if (scheme === "daa") return SCHEME_NAMES.daa;
  return curve === "fp256bn" ? undefined : CURVE_NAMES[curve];
}

const optionsOf = <Value extends string>(values: readonly Value[], table: Record<Value, Choice>) =>
  values.map((value) => ({ value, ...table[value] }));

export const SCHEME_OPTIONS = optionsOf(Object.keys(SCHEMES) as SchemeName[], SCHEMES);
export const CURVE_OPTIONS = optionsOf(CURVES, CURVE_CHOICES);
export const HASH_OPTIONS = HASHES.map((value) => ({
  value,
  label: hashName(value),
  hint: HASH_HINTS[value],
}));
