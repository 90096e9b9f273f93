/** What the console calls the API's words, on every page. */

import {
  CURVE_NAMES,
  type Group,
  type ListKind,
  type SchemeName,
  type VerdictStatus,
} from "@anonattest/api";

export type Tone = "neutral" | "accent" | "good" | "warning" | "danger";

export const SCHEME_NAMES: Record<SchemeName, string> = { epid: "EPID 2.0", daa: "ECC-DAA" };

export const schemeOnCurve = ({ scheme, curve }: Pick<Group, "scheme" | "curve">) =>
  `${SCHEME_NAMES[scheme]} on ${CURVE_NAMES[curve]}`;

/** "sha512-256" is "SHA-512/256". */
export const hashName = (hash: string) => hash.replace("-", "/").replace("sha", "SHA-");

export const LISTS: Record<ListKind, { name: string; holds: string }> = {
  privRl: { name: "PrivRL", holds: "Keys" },
  sigRl: { name: "SigRL", holds: "Signatures" },
  verifierRl: { name: "VerifierRL", holds: "Pseudonyms" },
  groupRl: { name: "GroupRL", holds: "Groups" },
};

export const LIST_KINDS = Object.keys(LISTS) as ListKind[];

export const VERDICTS: Record<VerdictStatus, { name: string; tone: Tone }> = {
  valid: { name: "Valid", tone: "good" },
  "revoked-key": { name: "Revoked key", tone: "danger" },
  "revoked-signature": { name: "Revoked signature", tone: "danger" },
  "revoked-pseudonym": { name: "Revoked pseudonym", tone: "danger" },
  "revoked-group": { name: "Revoked group", tone: "danger" },
  "list-mismatch": { name: "List mismatch", tone: "warning" },
  untrusted: { name: "Untrusted", tone: "warning" },
  invalid: { name: "Invalid", tone: "danger" },
  malformed: { name: "Malformed", tone: "warning" },
};

export const GROUP_STATUSES: Record<Group["status"], { name: string; tone: Tone }> = {
  active: { name: "Active", tone: "good" },
  revoked: { name: "Revoked", tone: "danger" },
  disabled: { name: "Disabled", tone: "neutral" },
  held: { name: "Awaiting recovery", tone: "warning" },
};
