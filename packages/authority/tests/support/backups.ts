import { expect } from "vitest";
import { restoreAt } from "../../src/node/index.ts";
import { bulkDevices, utf8 } from "./devices.ts";
import { masterKeyOf } from "./store.ts";

export const name = "sensors";

export const backupOf = async (client) => (await client.getBackup()).text();

export function restoreText(location, text, options) {
  async function* readLines() {
    yield* text.split("\n");
  }
  return restoreAt(location, { readLines, ...options });
}

/** What `recoverGroup` takes, from a store that still has the latest. */
export async function latestLists(client, name) {
  const { privRl, sigRl, groupRl, verifierRl } = await client.getSnapshot({ name });
  return { name, privRl, sigRl, groupRl, verifierRl };
}

export function backupStories({ open, newLocation }) {
  /** A store in which one key was revoked before the backup, and one after. */
  async function overtaken(scheme, location) {
    const source = await open({ location });
    const { client } = source;
    await client.createGroup({ name, scheme, basename: utf8("shop") });
    const [honest, early, late] = await bulkDevices(client, name, 3);
    const stale = await latestLists(client, name);
    await client.revokeKey({ name, key: early.key, reason: "early" });
    const backup = await backupOf(client);
    await client.revokeKey({ name, key: late.key });
    return { ...source, backup, stale, honest, early, late };
  }

  async function restored({ location: from, backup }, to) {
    const location = { ...(to ?? (await newLocation())), masterKey: masterKeyOf(from) };
    expect((await restoreText(location, backup)).heldGroups).toEqual([name]);
    return open({ location });
  }

  return { overtaken, restored };
}
