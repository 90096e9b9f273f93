import { createClient } from "@anonattest/client";
import { expect, test } from "vitest";

test("a list's entries are read from a server of the release before `total`", async () => {
  const items = [{ id: "ab".repeat(16), index: 0, entry: "cd".repeat(32) }];
  const fetch = async () => Response.json({ items });
  const client = createClient({ url: "https://authority.invalid", fetch });
  const page = await client.listEntries({ name: "sensors", list: "privRl" });
  expect(page).toEqual({ items, total: -1 });
});

test("a group's key is read from a later server that has another curve", async () => {
  const key = { name: "sensors", id: "ab", scheme: "epid", curve: "later", status: "active" };
  const fetch = async () => Response.json({ ...key, publicKey: "", versions: {} });
  const client = createClient({ url: "https://authority.invalid", fetch });
  expect(await client.getGroupKey({ name: "sensors" })).toMatchObject(key);
});
