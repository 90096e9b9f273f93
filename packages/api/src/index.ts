export * from "./basics/index.js";
export { readUpTo } from "./bodies.js";
export * from "./encoding.js";
export type { Page } from "./fields.js";
export { type FingerprintList, readFingerprints } from "./fingerprints.js";
export * from "./messages.js";
export { type Access, type Operation, PATH_FIELD, pathFieldsOf } from "./operation.js";
export type { AccessToken, AuditEntry, Role, Session } from "./operations/administration.js";
export type {
  Attestation,
  AttestationCounts,
  Challenge,
  LoggedAttestation,
} from "./operations/attestation.js";
export { CountPeriod, VerdictStatus } from "./operations/attestation.js";
export type { Endorsement, EnrolmentToken } from "./operations/enrolment.js";
export type { Group, GroupKey, SchemeName, Snapshot } from "./operations/groups.js";
export { ListKind } from "./operations/groups.js";
export * from "./operations/index.js";
export type { ListChange, ListEntry } from "./operations/revocation.js";
export { ENTRY_ID_BYTES } from "./operations/revocation.js";
export * from "./problems.js";
export { faultOfPseudonym } from "./pseudonyms.js";
export * from "./signing-costs.js";
