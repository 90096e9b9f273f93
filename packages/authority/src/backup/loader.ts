/** Inserting a backup's rows. Of a list that the replaced store has too, the newer stays. */

import { forgetLists } from "../groups/list-rows.js";
import { newId } from "../ids.js";
import { fillFormat2 } from "../store/format-2.js";
import { FORMAT } from "../store/migrations.js";
import type { AnySql, GroupRow, ListRow, Sql, StoreRow } from "../store/schema.js";
import type { BackupRow } from "./format.js";
import { BACKED_UP, LEFT_OUT } from "./taking.js";

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 4 * 1024 * 1024;

export class BackupLoader {
  /** By their group's id: the PrivRLs that gave way, whose keys must stay revoked. */
  readonly displacedKeys = new Map<string, Uint8Array>();
  readonly #sql: Sql;
  readonly #replaced: StoreRow | undefined;
  readonly #creationTimes: Map<string, number>;
  #batch: BackupRow[] = [];
  #size = 0;
  #format = FORMAT;

  constructor(
    sql: Sql,
    replaced: StoreRow | undefined,
    groups: Pick<GroupRow, "id" | "created_at">[],
  ) {
    this.#sql = sql;
    this.#replaced = replaced;
    this.#creationTimes = new Map(groups.map(({ id, created_at }) => [id, created_at]));
  }

  async take(next: BackupRow, size: number): Promise<void> {
    const row: unknown = next.row;
    if (next.table === "store") return this.#begin(row as StoreRow);
    if (next.table === "groups") await this.#forgetOtherImport(row as GroupRow);
    if (next.table === "lists") await this.#makeWayFor(row as ListRow);
    const isFull = this.#batch.length === BATCH_ROWS || this.#size > BATCH_CHARACTERS;
    if (isFull || next.table !== this.#batch[0]?.table) await this.#flush();
    this.#batch.push(next);
    this.#size += size;
  }

  /** Also fills the tables that the backup's release did not have. */
  async finish(): Promise<void> {
    await this.#flush();
    if (this.#format < 2) await fillFormat2(this.#sql);
  }

  async #flush(): Promise<void> {
    const table = this.#batch[0]?.table;
    const rows = this.#batch.splice(0).map(({ row }) => row);
    this.#size = 0;
    if (!table) return;
    const insertion = (this.#sql as unknown as AnySql).insertInto(table).values(rows);
    await insertion.onConflict((it) => it.doNothing()).execute();
  }

  /** The store's row is updated in place, as other processes are waiting for its lock. */
  async #begin(row: StoreRow): Promise<void> {
    const kept = row.id === this.#replaced?.id ? ["store", "lists", "revocations"] : ["store"];
    for (const table of [...Object.keys(BACKED_UP), ...LEFT_OUT]) {
      if (!kept.includes(table)) await (this.#sql as unknown as AnySql).deleteFrom(table).execute();
    }
    this.#format = row.format;
    const fresh = { ...row, format: FORMAT, epoch: newId(Date.now()) };
    if (this.#replaced) await this.#sql.updateTable("store").set(fresh).execute();
    else await this.#sql.insertInto("store").values(fresh).execute();
  }

  /** A group that was removed and imported again may have had another basename or CA. */
  async #forgetOtherImport({ id, created_at }: GroupRow): Promise<void> {
    if ((this.#creationTimes.get(id) ?? created_at) !== created_at)
      await forgetLists(this.#sql, id);
  }

  async #makeWayFor(list: ListRow): Promise<void> {
    const { owner, kind } = list;
    const query = this.#sql.selectFrom("lists").select(["version", "file"]);
    const present = await query.where((row) => row.and({ owner, kind })).executeTakeFirst();
    if (!present) return;
    const isOlder = present.version < list.version;
    if (kind === "privRl") this.displacedKeys.set(owner, (isOlder ? present : list).file);
    if (!isOlder) return;
    await this.#sql
      .deleteFrom("lists")
      .where((row) => row.and({ owner, kind }))
      .execute();
  }
}
