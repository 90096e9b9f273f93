/** Which endorsement keys may join a DAA group without a token, and how often. */

import { API_LIMITS, ApiError, digestOf, type Endorsement } from "@anonattest/api";
import type { EndorsementKey } from "@anonattest/sdk/daa";
import type { Handler } from "../context.js";
import { readGroup, readGroupRow } from "../groups/state.js";
import { isoTime } from "../ids.js";
import { inChunks } from "../store/chunks.js";
import { readPage } from "../store/paging.js";
import type { EndorsementRow, JoinRow, Sql } from "../store/schema.js";
import { requireDaa, requireIssuer } from "./issuer.js";

const AUDITED_FINGERPRINTS = 100;

/** The X.509 library is large, and most runs never need it. */
const loadCertificates = () => import("./certificates.js");

function describe(row: EndorsementRow): Endorsement {
  return {
    fingerprint: row.fingerprint,
    kind: row.certificate ? "root" : "key",
    label: row.label ?? undefined,
    maxKeys: row.max_keys,
    createdAt: isoTime(row.created_at),
  };
}

const endorsementsOf = (sql: Sql, groupId: string) =>
  sql.selectFrom("endorsements").selectAll().where("group_id", "=", groupId);

const readEndorsement = (sql: Sql, groupId: string, fingerprint: string | null) =>
  endorsementsOf(sql, groupId).where("fingerprint", "=", fingerprint).executeTakeFirst();

/** The fingerprint of the endorsement that admits this key: its own, or else that of a root. */
export async function findEndorsement(
  sql: Sql,
  groupId: string,
  key: EndorsementKey,
  certificates: Uint8Array[] = [],
): Promise<string> {
  const own = await readEndorsement(sql, groupId, key.fingerprint);
  if (own && !own.certificate) return own.fingerprint;
  const roots = await endorsementsOf(sql, groupId).where("certificate", "is not", null).execute();
  if (roots.length === 0 || certificates.length === 0) {
    throw new ApiError(
      "endorsement-refused",
      `the endorsement key ${key.fingerprint} is not allowed`,
      roots.length > 0
        ? "send its certificate or a token, or have the operator allow it"
        : "send a token, or have the operator allow it",
    );
  }
  const { findRoot, readCertificates } = await loadCertificates();
  const chain: Uint8Array[] = [];
  for (const file of certificates) {
    const room = API_LIMITS.certificatesPerChain - chain.length;
    chain.push(...readCertificates(file, "certificates", room));
  }
  const index = await findRoot({
    chain,
    roots: roots.map(({ certificate }) => certificate as Uint8Array),
    key,
    now: new Date(),
  });
  return (roots[index] as EndorsementRow).fingerprint;
}

/** The same signing key may be certified again, since that gives it no new pseudonym. */
export async function requireRoomFor(
  sql: Sql,
  join: Omit<JoinRow, "id" | "pending" | "expires_at">,
) {
  const { group_id, endorsement_key } = join;
  const endorsement = await readEndorsement(sql, group_id, join.endorsement);
  if (!endorsement) {
    const detail = `the endorsement key ${endorsement_key} is no longer allowed`;
    throw new ApiError("endorsement-refused", detail, "ask the operator");
  }
  const keys = await sql
    .selectFrom("enrolments")
    .select("signing_key")
    .distinct()
    .where((row) => row.and({ group_id, endorsement_key }))
    .execute();
  if (keys.length < endorsement.max_keys) return;
  if (keys.some(({ signing_key }) => signing_key === join.signing_key)) return;
  throw new ApiError(
    "endorsement-exhausted",
    `the endorsement key ${endorsement_key} has had all the keys that it may: ${keys.length}`,
    "join with the same key as before, or ask the operator for a token",
  );
}

async function readRoots(files: Uint8Array[]) {
  if (files.length === 0) return [];
  const { describeRoot, readCertificates } = await loadCertificates();
  return files
    .flatMap((file) => readCertificates(file, "roots"))
    .map((der) => ({ fingerprint: digestOf(der), certificate: der, label: describeRoot(der) }));
}

export const allowEndorsements: Handler<"allowEndorsements"> = async ({ store }, input, caller) => {
  const { name, fingerprints = [], roots = [], maxKeys = 1, label } = input;
  const keys = fingerprints.map((fingerprint) => ({ fingerprint, certificate: null, label: null }));
  const given = new Map([...keys, ...(await readRoots(roots))].map((it) => [it.fingerprint, it]));
  if (given.size === 0) {
    throw new ApiError("bad-request", "nothing is given", "give fingerprints or roots");
  }
  return store.change(caller.name, async ({ sql, now, audit }) => {
    const state = requireIssuer(await readGroup(sql, name));
    const group_id = requireDaa(state, "only DAA has endorsement keys").row.id;
    const common = { group_id, max_keys: maxKeys, created_at: now };
    const rows = [...given.values()].map((it) => ({ ...it, ...common, label: label ?? it.label }));
    const endorsements: Endorsement[] = [];
    for (const chunk of inChunks(rows)) {
      const stored = await sql
        .insertInto("endorsements")
        .values(chunk)
        .onConflict((conflict) =>
          conflict
            .columns(["group_id", "fingerprint"])
            .doUpdateSet((row) => ({ max_keys: maxKeys, label: row.ref("excluded.label") })),
        )
        .returningAll()
        .execute();
      endorsements.push(...stored.map(describe));
    }
    const first = [...given.keys()].slice(0, AUDITED_FINGERPRINTS);
    const details = { count: given.size, maxKeys, fingerprints: first };
    await audit("endorsement.allow", { group: name, details });
    return { endorsements };
  });
};

export const listEndorsements: Handler<"listEndorsements"> = async ({ store: { sql } }, query) => {
  const { id } = await readGroupRow(sql, query.name);
  return readPage(
    endorsementsOf(sql, id),
    { by: "fingerprint", direction: "asc" },
    query,
    describe,
  );
};

export const removeEndorsement: Handler<"removeEndorsement"> = ({ store }, input, caller) =>
  store.change(caller.name, async ({ sql, audit }) => {
    const { name, fingerprint } = input;
    const { id: group_id } = await readGroupRow(sql, name);
    const removed = await sql
      .deleteFrom("endorsements")
      .where((row) => row.and({ group_id, fingerprint }))
      .returningAll()
      .executeTakeFirst();
    if (!removed) {
      const hint = `anonattest endorsement list ${name} shows those that it does`;
      throw new ApiError("not-found", `${name} does not allow that fingerprint`, hint);
    }
    await audit("endorsement.remove", { group: name, details: { fingerprint } });
    return describe(removed);
  });
