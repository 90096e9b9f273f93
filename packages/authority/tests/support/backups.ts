import { restoreAt } from "../../src/node/index.ts";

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
