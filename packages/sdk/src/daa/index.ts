export type { EndorsementKeyKind } from "../files/kinds.js";
export * from "../shared-exports.js";
export type { AdmissionOptions, Applicant } from "./admission.js";
export { type Ca, createCa } from "./ca.js";
export type { ChallengeStore, PendingJoin } from "./challenges.js";
export * from "./files/index.js";
export { createHost, type Host, type HostOptions, type JoinChannel } from "./host.js";
export { createIssuer, type Issuer, type IssuerOptions, type NewIssuerOptions } from "./issuer.js";
export { createJoin, type Join, type JoinOptions } from "./join.js";
export { type EndorsementKey, endorsementKeyOf } from "./join-messages.js";
export type { DaaListKind } from "./lists.js";
export { createMember, type Member, type MemberOptions } from "./member.js";
export type { SignOptions } from "./message.js";
export * from "./pool/index.js";
export { isPseudonym } from "./pseudonym.js";
export {
  createRevocationList,
  type RevocationList,
  type RevocationListOptions,
} from "./revocation-list.js";
export type { Revocations } from "./revocations.js";
export type {
  AcceptRequest,
  ProveRequest,
  RespondRequest,
  SecureSigner,
  SignerMessage,
} from "./secure-signer.js";
export {
  createSoftwareSigner,
  type SoftwareSigner,
  type SoftwareSignerOptions,
} from "./software-signer.js";
export * from "./tpm/index.js";
export {
  createVerifier,
  type SignedMessage,
  type Verifier,
  type VerifierLists,
  type VerifierOptions,
  type VerifyOptions,
} from "./verifier.js";
export {
  createVerifierSet,
  type SetGroupOptions,
  type VerifierSet,
  type VerifierSetOptions,
} from "./verifier-set.js";
