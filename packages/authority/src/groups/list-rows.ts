import { toHex } from "@anonattest/api";
import type { ListRow } from "../store/schema.js";
import type { Change } from "../store/store.js";

type ListHead = Pick<ListRow, "kind" | "version" | "count">;

/** The one place where a list is written. It fails rather than let a version repeat or go back. */
export async function writeListRow(
  { sql, now }: Pick<Change, "sql" | "now">,
  owner: string,
  { kind, version, count }: ListHead,
  file: Uint8Array,
): Promise<void> {
  // A file may have megabytes, which WebCrypto hashes far faster than JavaScript.
  const digest = await crypto.subtle.digest("SHA-256", file as Uint8Array<ArrayBuffer>);
  const changing = { version, count, digest: toHex(new Uint8Array(digest)), published_at: now };
  await sql
    .insertInto("lists")
    .values({ owner, kind, held: 0, file, ...changing })
    .onConflict((conflict) =>
      conflict
        .columns(["owner", "kind"])
        .doUpdateSet((row) => ({ ...changing, file: row.ref("excluded.file") }))
        .where("lists.version", "<", version),
    )
    .returning("version")
    .executeTakeFirstOrThrow();
}

/** The list's history credits the version to the next audit entry, which the change must write. */
export async function writeList(
  change: Change,
  owner: string,
  list: ListHead,
  file: Uint8Array,
): Promise<void> {
  const { sql } = change;
  const { kind, version } = list;
  await writeListRow(change, owner, list, file);
  const { revision } = await sql.selectFrom("store").select("revision").executeTakeFirstOrThrow();
  await sql
    .insertInto("publications")
    .values({ kind, owner, sequence: revision + 1, version })
    .onConflict((conflict) =>
      conflict.columns(["kind", "sequence", "owner"]).doUpdateSet({ version }),
    )
    .execute();
}

/** Only for an owner that no group has. */
export async function forgetLists(sql: Change["sql"], owner: string): Promise<void> {
  for (const table of ["lists", "revocations", "publications"] as const) {
    await sql.deleteFrom(table).where("owner", "=", owner).execute();
  }
}
