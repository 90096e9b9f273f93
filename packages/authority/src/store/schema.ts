/** The tables as they are after the last migration. Times are in milliseconds since 1970. */

import type { Curve, ListKind, Role, SchemeName, VerdictStatus } from "@anonattest/api";
import type { Kysely } from "kysely";

/** SQLite has no booleans. */
type Flag = 0 | 1;
/** Encrypted by the `Vault`. */
type Sealed = Uint8Array;

/** The one row that describes the store, and that every change locks. */
export interface StoreRow {
  singleton: 1;
  id: string;
  /** How many migrations it has had. Each sets it, which stops running replicas that are older. */
  format: number;
  /** New after each restore, which may take everything else back. */
  epoch: string;
  /** The sequence number of the last audit entry. While it stands, every cache is current. */
  revision: number;
  /** The key of all that is sealed, under the master key. */
  wrapped_key: Uint8Array;
  ca: Uint8Array;
  ca_key: Sealed;
}

export interface GroupRow {
  id: string;
  name: string;
  scheme: SchemeName;
  curve: Curve;
  hash: string;
  public_key: Uint8Array;
  ca: Uint8Array | null;
  /** The `owner` of its GroupRL: from `groupRlOwnerOf` its CA, or else the group's id. */
  group_rl_owner: string;
  basename: Uint8Array | null;
  /** An imported group has none. */
  issuer_key: Sealed | null;
  successor: string | null;
  disabled: Flag;
  held: Flag;
  members: number;
  created_at: number;
}

/** The current version of a list. Its file is the only record of its entries. */
export interface ListRow {
  /** A group's id, or a `group_rl_owner`. */
  owner: string;
  kind: ListKind;
  version: number;
  count: number;
  file: Uint8Array;
  digest: string;
  /** A GroupRL outlives the recovery of one group, so it is held apart from them. */
  held: Flag;
  published_at: number;
}

/** Why an entry was added. */
export interface RevocationRow {
  owner: string;
  kind: ListKind;
  id: string;
  reason: string | null;
  version: number;
  /** It left the SigRL because its key is revoked, so it is not added again. */
  pruned: Flag;
  revoked_at: number;
}

export interface EnrolmentTokenRow {
  id: string;
  digest: string;
  group_id: string;
  label: string | null;
  state: "open" | "used" | "void";
  created_at: number;
  expires_at: number;
}

export interface EndorsementRow {
  group_id: string;
  fingerprint: string;
  /** That of a root. */
  certificate: Uint8Array | null;
  label: string | null;
  max_keys: number;
  created_at: number;
}

/** A DAA join between its challenge and the response. */
export interface JoinRow {
  id: string;
  group_id: string;
  token_id: string | null;
  /** Without a token: the fingerprint of the endorsement that admitted it. */
  endorsement: string | null;
  endorsement_key: string;
  signing_key: string;
  pending: Sealed;
  expires_at: number;
}

export interface EnrolmentRow {
  /** Of the group's id and the request, which itself would identify the member on a SigRL. */
  digest: string;
  group_id: string;
  token_id: string | null;
  endorsement_key: string | null;
  signing_key: string | null;
  credential: Sealed;
  created_at: number;
}

/** Only outstanding challenges have a row. The id holds the time of expiry. */
export interface ChallengeRow {
  id: string;
  group_id: string;
  message: Uint8Array;
  audience: string | null;
  nonce: string | null;
}

/** The id holds the time. The bytes are kept only if a member signed. */
export interface AttestationRow {
  id: string;
  group_id: string;
  status: VerdictStatus;
  reason: string;
  audience: string | null;
  subject: string | null;
  signature: Uint8Array | null;
  message: Uint8Array | null;
  payload: Uint8Array | null;
  expires_at: number;
}

/** How many verdicts of one status a group had in one bucket of time. */
export interface CountRow {
  /** The bucket's length. */
  seconds: number;
  at: number;
  group_id: string;
  status: VerdictStatus;
  count: number;
}

export interface JwtKeyRow {
  kid: string;
  public_jwk: string;
  /** Only the current key has one. */
  private_key: Sealed | null;
  retired_at: number | null;
}

export interface AccessTokenRow {
  id: string;
  digest: string;
  label: string;
  role: Role;
  voided: Flag;
  created_at: number;
  expires_at: number | null;
}

export interface SessionRow {
  id: string;
  /** Of the half that is a bearer token. */
  digest: string;
  cookie_digest: string;
  /** The id of the access token that made it, or "admin". */
  parent: string;
  expires_at: number;
}

export interface AuditRow {
  sequence: number;
  at: number;
  actor: string;
  action: string;
  group_name: string | null;
  reason: string | null;
  /** JSON. */
  details: string;
}

/** Which audit entry published a version of a list. Of several versions at once, the last. */
export interface PublicationRow {
  kind: ListKind;
  sequence: number;
  owner: string;
  version: number;
}

export interface Tables {
  store: StoreRow;
  groups: GroupRow;
  lists: ListRow;
  revocations: RevocationRow;
  enrolment_tokens: EnrolmentTokenRow;
  endorsements: EndorsementRow;
  joins: JoinRow;
  enrolments: EnrolmentRow;
  challenges: ChallengeRow;
  attestations: AttestationRow;
  attestation_counts: CountRow;
  jwt_keys: JwtKeyRow;
  access_tokens: AccessTokenRow;
  sessions: SessionRow;
  audit: AuditRow;
  publications: PublicationRow;
}

/** A connection pool, or a transaction. */
export type Sql = Kysely<Tables>;

/** An open database. Its drivers throw an `ApiError` when it is full, busy, damaged or lost. */
export interface Database {
  readonly kind: "sqlite" | "postgres";
  readonly sql: Sql;
  /** For a long read, which must not hold up `sql`. The caller destroys it. */
  connectAgain(): Promise<Sql>;
}

/** For code that treats every table alike. */
export type AnySql = Kysely<Record<string, Record<string, unknown>>>;
