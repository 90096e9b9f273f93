/** Challenges and attestations in the store. Requests that come together share a commit. */

import { Batcher } from "../batcher.js";
import { overloaded } from "../errors.js";
import { idPrefix } from "../ids.js";
import { repeated } from "../store/repeated.js";
import type { AttestationRow, ChallengeRow, CountRow, Sql } from "../store/schema.js";
import { type Counted, tally } from "../store/tally.js";

const READ_INTERVAL_MILLISECONDS = 6;
const WRITE_INTERVAL_MILLISECONDS = 16;
const REMEMBERED_CHALLENGES = 10_000;
/** Other replicas' challenges, and expired ones, go unnoticed for this long, or longer if many. */
const RECOUNT_MILLISECONDS = 250;
const RECOUNT_MILLISECONDS_PER_CHALLENGE = 0.005;
/** Anyone can send a forgery, so only this many a second are stored. All are counted. */
const FORGERIES_PER_SECOND = 10;

type Write =
  | { issued: ChallengeRow }
  | { spent: string; verdict: Counted; record: AttestationRow | undefined };

export class Ledger {
  readonly #sql: Sql;
  readonly #maxChallenges: number;
  readonly #reads = new Batcher(READ_INTERVAL_MILLISECONDS, (ids: string[]) => this.#read(ids));
  readonly #writes = new Batcher(WRITE_INTERVAL_MILLISECONDS, (all: Write[]) => this.#write(all));
  readonly #insertChallenges = repeated((rows: ChallengeRow[]) =>
    this.#sql.insertInto("challenges").values(rows),
  );
  readonly #deleteChallenges = repeated((ids: string[]) =>
    this.#sql.deleteFrom("challenges").where("id", "in", ids).returning("id"),
  );
  readonly #insertAttestations = repeated((rows: AttestationRow[]) =>
    this.#sql.insertInto("attestations").values(rows),
  );
  readonly #addCounts = repeated((rows: CountRow[]) =>
    this.#sql
      .insertInto("attestation_counts")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["seconds", "at", "group_id", "status"]).doUpdateSet((row) => ({
          count: row("attestation_counts.count", "+", row.ref("excluded.count")),
        })),
      ),
  );
  /** Saves reading those that come back to this replica, once each. */
  readonly #issued = new Map<string, ChallengeRow>();
  #forgeries = { second: 0, count: 0 };
  #outstanding = 0;
  #countedAt = Number.NEGATIVE_INFINITY;

  constructor(sql: Sql, maxChallenges: number) {
    this.#sql = sql;
    this.#maxChallenges = maxChallenges;
  }

  async issue(challenge: ChallengeRow): Promise<void> {
    if (!(await this.#writes.add({ issued: challenge }))) {
      throw overloaded("too many challenges are outstanding", 5);
    }
    if (this.#issued.size === REMEMBERED_CHALLENGES) this.#issued.clear();
    this.#issued.set(challenge.id, challenge);
  }

  /** Only `spend` can tell that it is still outstanding. Undefined if it surely is not. */
  find(id: string): ChallengeRow | Promise<ChallengeRow | undefined> {
    const remembered = this.#issued.get(id);
    this.#issued.delete(id);
    return remembered ?? this.#reads.add(id);
  }

  /** True for exactly one call on all replicas, and then the verdict is counted and the record stored. */
  spend(id: string, verdict: Counted, record: AttestationRow | undefined): Promise<boolean> {
    const isKept = record && (record.signature || this.#hasRoomForForgery());
    return this.#writes.add({ spent: id, verdict, record: isKept ? record : undefined });
  }

  #hasRoomForForgery(): boolean {
    const second = Math.floor(Date.now() / 1000);
    if (this.#forgeries.second !== second) this.#forgeries = { second, count: 0 };
    return ++this.#forgeries.count <= FORGERIES_PER_SECOND;
  }

  async #read(ids: string[]): Promise<(ChallengeRow | undefined)[]> {
    const query = this.#sql.selectFrom("challenges").selectAll().where("id", "in", ids);
    const rows = new Map((await query.execute()).map((row) => [row.id, row]));
    return ids.map((id) => rows.get(id));
  }

  async #recount(): Promise<void> {
    const interval = RECOUNT_MILLISECONDS + RECOUNT_MILLISECONDS_PER_CHALLENGE * this.#outstanding;
    if (performance.now() - this.#countedAt < interval) return;
    const { count } = await this.#sql
      .selectFrom("challenges")
      .select(({ fn }) => fn.countAll<number>().as("count"))
      .where("id", ">=", idPrefix(Date.now()))
      .executeTakeFirstOrThrow();
    [this.#outstanding, this.#countedAt] = [count, performance.now()];
  }

  async #write(writes: Write[]): Promise<boolean[]> {
    await this.#recount();
    const room = Math.max(this.#maxChallenges - this.#outstanding, 0);
    const issues = writes.filter((write) => "issued" in write).slice(0, room);
    const spends = writes.filter((write) => "spent" in write);
    if (issues.length + spends.length === 0) return writes.map(() => false);

    const winners = await this.#sql.transaction().execute(async (sql) => {
      const [challenges, ids] = [
        issues.map(({ issued }) => issued),
        spends.map(({ spent }) => spent),
      ];
      await this.#insertChallenges(sql, challenges);
      const deleted = new Set((await this.#deleteChallenges(sql, ids)).map(({ id }) => id));
      const first = spends.filter(({ spent }) => deleted.delete(spent));
      const records = first.flatMap(({ record }) => record ?? []);
      await this.#insertAttestations(sql, records);
      // Replicas share these rows, so they are locked last, and only until the commit.
      await this.#addCounts(sql, tally(first.map(({ verdict }) => verdict)));
      return first;
    });
    this.#outstanding += issues.length - winners.length;
    const done = new Set<Write>([...issues, ...winners]);
    return writes.map((write) => done.has(write));
  }
}
