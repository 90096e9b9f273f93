export type { Hash } from "../constants/epid.js";
export * from "../shared-exports.js";
export { type Ca, createCa } from "./ca.js";
export { type CoverageOptions, findCoveredEntries } from "./coverage.js";
export * from "./files/index.js";
export {
  createIssuer,
  type IssueKeyOptions,
  type Issuer,
  type IssuerOptions,
  type NewIssuerOptions,
} from "./issuer.js";
export { createJoin, type Join, type JoinOptions } from "./join.js";
export {
  createMember,
  type Member,
  type MemberOptions,
  type PresignOptions,
  type SignOptions,
} from "./member.js";
export * from "./pool/index.js";
export type { Presignature } from "./presignature.js";
export { isPseudonym } from "./pseudonym.js";
export {
  createRevocationList,
  type RevocationList,
  type RevocationListOptions,
} from "./revocation-list.js";
export { type RevocationRequest, readRevocationRequest } from "./revocation-request.js";
export type { Revocations } from "./revocations.js";
export { type FileType, openSignedFile, type SignedFileOptions } from "./signed-file.js";
export {
  createVerifier,
  type SignedMessage,
  type Verifier,
  type VerifierLists,
  type VerifierOptions,
} from "./verifier.js";
export {
  createVerifierSet,
  type SetGroupOptions,
  type VerifierSet,
  type VerifierSetOptions,
} from "./verifier-set.js";
export { cutProofs, padProofs, withoutProofs } from "./without-proofs.js";
