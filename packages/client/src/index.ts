export type {
  AccessToken,
  Attestation,
  AttestationCounts,
  AuditEntry,
  Challenge,
  CountPeriod,
  Curve,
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
  Session,
  Snapshot,
} from "@anonattest/api";
export { API_LIMITS, ApiError } from "@anonattest/api";
export {
  type AdoptOptions,
  type Agent,
  type AgentOptions,
  createAgent,
  type Enrolment,
} from "./agent/agent.js";
export type { AttestOptions, AttestResult } from "./agent/attesting.js";
export type { EnrolOptions, JoinOptions } from "./agent/enrolling.js";
export {
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
  everyItem,
} from "./client.js";
export { ClientError, type ClientErrorReason } from "./errors.js";
export { type FleetOptions, type FleetReport, runFleet } from "./fleet/fleet.js";
export type { PhaseReport } from "./fleet/tally.js";
export {
  createFollower,
  type Follower,
  type FollowerOptions,
  type FollowerVerdict,
  type FollowOptions,
} from "./follower/follower.js";
export { type DeviceSignerOptions, deviceSigner } from "./signers/device.js";
export { hostedSigner } from "./signers/hosted.js";
export type {
  JoinMessage,
  LoadedKey,
  Signer,
  SignerContext,
  SignRequest,
} from "./signers/signer.js";
export type { StateStore } from "./stored.js";
