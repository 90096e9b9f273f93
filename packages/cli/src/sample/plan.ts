/** What the sample is made of. */

import type { SchemeName } from "@anonattest/api";

/** What gets a device revoked after its first attestation. */
export interface Mishap {
  readonly revoke: "key" | "signature" | "pseudonym";
  readonly reason: string;
}

export interface SampleGroup {
  readonly name: string;
  readonly scheme: SchemeName;
  readonly basename?: string;
  readonly audience: string;
  readonly devices: number;
  /** Each befalls one device. */
  readonly mishaps: readonly Mishap[];
}

export const SAMPLE_GROUPS: readonly SampleGroup[] = [
  {
    name: "thermostats",
    scheme: "epid",
    audience: "https://heating.example",
    devices: 10,
    mishaps: [
      { revoke: "key", reason: "Sample: its key has leaked" },
      { revoke: "signature", reason: "Sample: it sent false readings" },
    ],
  },
  {
    name: "door-locks",
    scheme: "daa",
    basename: "building.example",
    audience: "https://building.example",
    devices: 6,
    mishaps: [{ revoke: "pseudonym", reason: "Sample: it was reported stolen" }],
  },
];
