import { digestOf, type ListKind } from "@anonattest/api";
import type { Change } from "../store/store.js";

export const LIST_NAMES: Record<ListKind, string> = {
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
};

/** The one place where a list is written. It fails rather than let a version repeat or go back. */
export async function writeList(
  { sql, now }: Pick<Change, "sql" | "now">,
  owner: string,
  { kind, version, count }: { kind: ListKind; version: number; count: number },
  file: Uint8Array,
): Promise<void> {
  const changing = { version, count, digest: digestOf(file), published_at: now };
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

/** Only for an owner that no group has. */
export async function forgetLists(sql: Change["sql"], owner: string): Promise<void> {
  for (const table of ["lists", "revocations"] as const) {
    await sql.deleteFrom(table).where("owner", "=", owner).execute();
  }
}
