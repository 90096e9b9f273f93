/** The audit log's actions, in words. */

import type { AuditEntry } from "@anonattest/api";
import { formatCount } from "./format.js";

/** The first part of each action, by which the API filters. */
export const TOPICS = {
  revoke: "Revocations",
  lift: "Liftings",
  prune: "Prunings",
  group: "Groups",
  member: "Members",
  token: "Enrolment tokens",
  endorsement: "Endorsements",
  access: "Access",
  "jwt-key": "JWT keys",
  store: "Restores",
};

const EVENTS: Record<string, string | ((details: AuditEntry["details"]) => string)> = {
  "revoke.key": "Revoked by key",
  "revoke.signature": "Revoked by signature",
  "revoke.pseudonym": "Revoked by pseudonym",
  "revoke.group": "Revoked the group",
  "lift.signature": "Lifted a signature’s revocation",
  "lift.pseudonym": "Lifted a pseudonym’s revocation",
  "lift.group": "Lifted the group’s revocation",
  "prune.signature": "Pruned the SigRL",
  "group.create": "Created the group",
  "group.import": "Imported the group",
  "group.update": "Updated the lists",
  "group.remove": "Removed the group",
  "group.rollover": ({ successor }) => `Rolled over to ${successor}`,
  "group.disable": "Disabled the group",
  "group.enable": "Enabled the group",
  "group.recover": "Recovered the group",
  "member.enrol": "Enrolled a device",
  "member.issue": ({ count }) => `Issued ${formatCount(Number(count), "key")}`,
  "token.create": ({ count }) => `Made ${formatCount(Number(count), "enrolment token")}`,
  "token.void": "Voided an enrolment token",
  "endorsement.allow": "Allowed endorsement keys",
  "endorsement.remove": "Removed an endorsement",
  "access.create": ({ label }) => `Made an access token for ${label}`,
  "access.void": ({ label }) => `Voided the access token of ${label}`,
  "access.sign-in": "Signed in",
  "access.sign-out": "Signed out",
  "jwt-key.rotate": "Rotated the JWT key",
  "store.restore": "Restored a backup",
};

/** An action that this release does not know stands as it is. */
export function describeEvent({ action, details }: AuditEntry): string {
  const event = Object.hasOwn(EVENTS, action) ? EVENTS[action] : undefined;
  return typeof event === "function" ? event(details) : (event ?? action);
}
