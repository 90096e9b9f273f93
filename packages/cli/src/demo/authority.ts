/** The part of the demo's story that differs between the schemes. */

import type { Scheme } from "../schemes/scheme.js";

export type Published = Record<"ca" | "group", Uint8Array> &
  Partial<Record<"privRl" | "sigRl" | "groupRl" | "verifierRl", Uint8Array>>;

/** A new group's issuer, with its CA and its lists. */
export interface Authority {
  readonly scheme: Scheme;
  readonly groupId: string;
  /** Of the column that shows each device's outcome. */
  readonly outcomeWidth: number;
  /** How a device is revoked whose key is not known, and the basename that this takes. */
  readonly lastStep: { readonly heading: string; readonly basename?: string };
  /** Makes a whole join, and returns the device's key. */
  enrol(): Promise<Uint8Array>;
  revokeKey(key: Uint8Array): void;
  revokeSigner(signature: Uint8Array): void;
  /** The files as they now stand, signed by the CA. */
  publish(): Published;
  exportKey(): Uint8Array;
  wipe(): void;
}
