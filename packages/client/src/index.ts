export type {
  AccessToken,
  Attestation,
  AuditEntry,
  Challenge,
  Endorsement,
  EnrolmentToken,
  Group,
  GroupKey,
  Input,
  ListChange,
  ListEntry,
  LoggedAttestation,
  OperationName,
  Output,
  Page,
  ProblemCode,
  Snapshot,
} from "@anonattest/api";
export { API_LIMITS, ApiError } from "@anonattest/api";
export {
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
  everyItem,
} from "./client.js";
