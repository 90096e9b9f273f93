export { AnonattestError } from "../errors.js";
export * from "../files/index.js";
export type { Bytes, BytesOrHex, BytesOrText } from "../inputs.js";
export { LIMITS } from "../limits.js";
export {
  type ErrorCode,
  explainResult,
  type Outcome,
  type Reason,
  type Status,
} from "../results.js";
export * from "../runtime/index.js";
export type { ListKind, ListVersions, Verdict } from "../verdict.js";
export { type Ca, type CaOptions, createCa } from "./ca.js";
export {
  createIssuer,
  type Hash,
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
export {
  createRevocationList,
  type RevocationList,
  type RevocationListOptions,
} from "./revocation-list.js";
export type { Revocations } from "./revocations.js";
export { type FileType, openSignedFile, type SignedFileOptions } from "./signed-file.js";
export {
  createVerifier,
  type Link,
  type SignedMessage,
  type Verifier,
  type VerifierOptions,
} from "./verifier.js";
export type { VerifierLists } from "./verifier-lists.js";
export {
  createVerifierSet,
  type SetGroupOptions,
  type VerifierSet,
  type VerifierSetOptions,
} from "./verifier-set.js";
