// A store's past, written straight into its tables: through the API it would take hours.

import { join } from "node:path";
import Libsql from "libsql";
import { query } from "../../support/postgres.mjs";

/** What a fleet of 10,000 leaves in a day, if each device attests ten times. */
export const USUAL = { attestations: 100_000, devices: 10_000 };

const DIALECTS = {
  sqlite: {
    series: (count) =>
      `(with recursive s(n) as (select 1 union all select n + 1 from s where n < ${count}) select n from s)`,
    id: (time) => `printf('%012x', ${time}) || lower(hex(randomblob(16)))`,
    digest: "lower(hex(randomblob(32)))",
    bytes: (size) => `randomblob(${size})`,
  },
  postgres: {
    series: (count) => `generate_series(1::bigint, ${count}) as n`,
    id: (time) => `lpad(to_hex(${time}), 12, '0') || md5(random()::text)`,
    digest: "md5(random()::text) || md5(random()::text)",
    bytes: (size) => `decode(repeat('5a', ${size}), 'hex')`,
  },
};

function statementsOf({ series, id, digest, bytes }, groupId, factor) {
  const [attestations, devices] = [factor * USUAL.attestations, factor * USUAL.devices];
  const now = Date.now();
  const [past, future] = [`${now - attestations} + n`, `${now + 24 * 3600 * 1000} + n`];
  return `
    insert into attestations (id, group_id, status, reason, expires_at, signature, message, payload)
      select ${id(past)}, '${groupId}', 'valid', 'ok', ${future}, ${bytes(360)}, ${bytes(80)}, ${bytes(16)}
      from ${series(attestations)};
    insert into enrolment_tokens (id, digest, group_id, state, created_at, expires_at)
      select ${id(past)}, ${digest}, '${groupId}', 'used', ${past}, ${future} from ${series(devices)};
    insert into enrolments (digest, group_id, token_id, credential, created_at)
      select digest, group_id, id, ${bytes(141)}, created_at from enrolment_tokens;
    insert into audit (sequence, at, actor, action, details)
      select (select revision from store) + n, ${past}, 'device', 'member.enrol', '{}' from ${series(devices)};
    update store set revision = revision + ${devices};`;
}

export async function addHistory({ data, database }, groupId, factor) {
  if (database) {
    await query(database, statementsOf(DIALECTS.postgres, groupId, factor));
    await query(database, "vacuum analyze");
    await query(database, "checkpoint");
    return;
  }
  const file = new Libsql(join(data, "authority.db"), { timeout: 60_000 });
  file.exec(`begin immediate; ${statementsOf(DIALECTS.sqlite, groupId, factor)} commit;`);
  file.exec("pragma wal_checkpoint(truncate)");
  file.close();
}
