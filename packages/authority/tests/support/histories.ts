import { everyItem } from "@anonattest/client";
import { runSql } from "./store.ts";

/** Each version of a list, the newest first, with the action and the group that published it. */
export async function historyOf(client, name, list) {
  const lines = [];
  for await (const { version, action, group } of everyItem(client.listAudit, {
    name,
    list,
    limit: 3,
  })) {
    lines.push(`${version} ${action} ${group}`);
  }
  return lines;
}

/** Takes away what the second migration adds. */
export async function asFormat1(location) {
  for (const table of ["sessions", "attestation_counts", "publications"])
    await runSql(location, `drop table ${table}`);
  await runSql(location, "delete from kysely_migration where name > '0002'");
  await runSql(location, "update store set format = 1");
}
