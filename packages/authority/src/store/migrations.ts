/** A released migration never changes: add another, which also raises `store.format`. */

import { type CreateTableBuilder, type Kysely, sql } from "kysely";
import { fillFormat2 } from "./format-2.js";
import type { Database, Sql } from "./schema.js";

export type Migration = (db: Kysely<unknown>, kind: Database["kind"]) => Promise<void>;

type Type = "text" | "integer" | "bytes";
/** A question mark allows null. */
type Columns = Record<string, Type | `${Type}?`>;

function withColumns(
  table: CreateTableBuilder<string, string>,
  columns: Columns,
  kind: Database["kind"],
) {
  const bytes = kind === "sqlite" ? "blob" : "bytea";
  const types = { text: "text", integer: "bigint", bytes } as const;
  return Object.entries(columns).reduce(
    (built, [name, type]) =>
      built.addColumn(name, types[type.replace("?", "") as Type], (column) =>
        type.endsWith("?") ? column : column.notNull(),
      ),
    table,
  );
}

function buildersOf({ schema }: Kysely<unknown>, kind: Database["kind"]) {
  const table = (name: string, key: string[], columns: Columns) =>
    withColumns(schema.createTable(name), columns, kind)
      .addPrimaryKeyConstraint(`${name}_key`, key)
      .execute();
  const index = (name: string, ...columns: string[]) =>
    schema
      .createIndex([name, ...columns].join("_"))
      .on(name)
      .columns(columns);
  return { table, index };
}

const first: Migration = async (db, kind) => {
  const { table, index } = buildersOf(db, kind);
  await table("store", ["singleton"], {
    singleton: "integer",
    id: "text",
    format: "integer",
    epoch: "text",
    revision: "integer",
    wrapped_key: "bytes",
    ca: "bytes",
    ca_key: "bytes",
  });
  await table("groups", ["id"], {
    id: "text",
    name: "text",
    scheme: "text",
    curve: "text",
    hash: "text",
    public_key: "bytes",
    ca: "bytes?",
    group_rl_owner: "text",
    basename: "bytes?",
    issuer_key: "bytes?",
    successor: "text?",
    disabled: "integer",
    held: "integer",
    members: "integer",
    created_at: "integer",
  });
  await index("groups", "name").unique().execute();
  // SQLite reads a row from its start, so the file comes last.
  await table("lists", ["owner", "kind"], {
    owner: "text",
    kind: "text",
    version: "integer",
    count: "integer",
    digest: "text",
    held: "integer",
    published_at: "integer",
    file: "bytes",
  });
  await table("revocations", ["owner", "kind", "id"], {
    owner: "text",
    kind: "text",
    id: "text",
    reason: "text?",
    version: "integer",
    pruned: "integer",
    revoked_at: "integer",
  });
  await table("enrolment_tokens", ["id"], {
    id: "text",
    digest: "text",
    group_id: "text",
    label: "text?",
    state: "text",
    created_at: "integer",
    expires_at: "integer",
  });
  await index("enrolment_tokens", "digest").unique().execute();
  await index("enrolment_tokens", "group_id", "id").execute();
  await table("endorsements", ["group_id", "fingerprint"], {
    group_id: "text",
    fingerprint: "text",
    certificate: "bytes?",
    label: "text?",
    max_keys: "integer",
    created_at: "integer",
  });
  await index("endorsements", "group_id").where(sql.ref("certificate"), "is not", null).execute();
  await table("joins", ["id"], {
    id: "text",
    group_id: "text",
    token_id: "text?",
    endorsement: "text?",
    endorsement_key: "text",
    signing_key: "text",
    pending: "bytes",
    expires_at: "integer",
  });
  await index("joins", "token_id").execute();
  await index("joins", "endorsement_key").execute();
  await index("joins", "expires_at").execute();
  await table("enrolments", ["digest"], {
    digest: "text",
    group_id: "text",
    token_id: "text?",
    endorsement_key: "text?",
    signing_key: "text?",
    credential: "bytes",
    created_at: "integer",
  });
  await index("enrolments", "token_id").unique().execute();
  await index("enrolments", "group_id", "endorsement_key").execute();
  await table("challenges", ["id"], {
    id: "text",
    group_id: "text",
    message: "bytes",
    audience: "text?",
    nonce: "text?",
  });
  await table("attestations", ["id"], {
    id: "text",
    group_id: "text",
    status: "text",
    reason: "text",
    audience: "text?",
    subject: "text?",
    expires_at: "integer",
    signature: "bytes?",
    message: "bytes?",
    payload: "bytes?",
  });
  await index("attestations", "group_id", "id").execute();
  await index("attestations", "expires_at").execute();
  await table("jwt_keys", ["kid"], {
    kid: "text",
    public_jwk: "text",
    private_key: "bytes?",
    retired_at: "integer?",
  });
  await table("access_tokens", ["id"], {
    id: "text",
    digest: "text",
    label: "text",
    role: "text",
    voided: "integer",
    created_at: "integer",
    expires_at: "integer?",
  });
  await index("access_tokens", "digest").unique().execute();
  await table("audit", ["sequence"], {
    sequence: "integer",
    at: "integer",
    actor: "text",
    action: "text",
    group_name: "text?",
    reason: "text?",
    details: "text",
  });
  await index("audit", "group_name", "sequence").execute();
};

const second: Migration = async (db, kind) => {
  const { table, index } = buildersOf(db, kind);
  // First, as it takes the store's lock: no older replica changes what is read below.
  await sql`update store set format = 2`.execute(db);
  await table("sessions", ["id"], {
    id: "text",
    digest: "text",
    cookie_digest: "text",
    parent: "text",
    expires_at: "integer",
  });
  await index("sessions", "digest").unique().execute();
  await table("attestation_counts", ["seconds", "at", "group_id", "status"], {
    seconds: "integer",
    at: "integer",
    group_id: "text",
    status: "text",
    count: "integer",
  });
  await table("publications", ["kind", "sequence", "owner"], {
    kind: "text",
    sequence: "integer",
    owner: "text",
    version: "integer",
  });
  await index("publications", "owner", "kind", "sequence").execute();
  await fillFormat2(db as Sql);
};

/** No table changes, but earlier releases would take a group on BLS12-381 for one on FP256BN. */
const third: Migration = async (db) => {
  await sql`update store set format = 3`.execute(db);
};

/** In the order of their names. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  "0001-first": first,
  "0002-console": second,
  "0003-curves": third,
};

export const FORMAT = Object.keys(MIGRATIONS).length;
