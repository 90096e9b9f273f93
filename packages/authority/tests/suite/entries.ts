import { everyItem } from "@anonattest/client";
import { beforeAll, describe, expect, test } from "vitest";
import { bulkDevices, codeOf } from "../support/devices.ts";
import { keyRequest } from "../support/requests.ts";

export function entriesSuite({ open }) {
  describe("a list's entries", () => {
    const list = { name: "sensors", list: "sigRl" };
    let client: Awaited<ReturnType<typeof open>>["client"];
    let revoke: (reason: string) => Promise<unknown>;
    beforeAll(async () => {
      ({ client } = await open());
      await client.createGroup({ name: list.name });
      const [device] = await bulkDevices(client, list.name, 1);
      const message = new Uint8Array(1);
      revoke = async (reason) =>
        client.revokeSignature({
          name: list.name,
          signature: await device.sign(message),
          message,
          reason,
        });
      for (const reason of ["lost", "stolen", "lost", "stolen", "lost"]) await revoke(reason);
    });

    async function pageOf(query) {
      const { items, total } = await client.listEntries({ ...list, ...query });
      return [items.map(({ index }) => index), total];
    }

    test("are reached at any offset, from either end", async () => {
      expect(await pageOf({ offset: 1, limit: 2 })).toEqual([[1, 2], 5]);
      expect(await pageOf({ offset: 3, order: "newest" })).toEqual([[1, 0], 5]);
      expect(await pageOf({ offset: 1, search: "LOST" })).toEqual([[2, 4], 3]);
      expect(await pageOf({ offset: 1, search: "stolen", order: "newest" })).toEqual([[1], 2]);
      expect(await pageOf({ offset: 9 })).toEqual([[], 5]);
      expect(await pageOf({ search: "absent" })).toEqual([[], 0]);
      for (const query of [{ offset: 0, cursor: "0" }, { offset: -1 }]) {
        expect(await codeOf(pageOf(query))).toBe("bad-request");
      }
    });

    test("are paged from the newest with no repeat while the list grows", async () => {
      const places = [];
      const query = { ...list, search: "lost", order: "newest", limit: 1 };
      for await (const { index } of everyItem(client.listEntries, query)) {
        if (places.push(index) === 1) await revoke("lost");
      }
      expect(places).toEqual([4, 2, 0]);
      expect(await pageOf({ search: "lost" })).toEqual([[0, 2, 4, 5], 4]);
    });

    test("keep their first reason when a request repeats them among new ones", async () => {
      const keys = { name: list.name, list: "privRl" };
      const [old, fresh] = (await client.issueKeys({ name: list.name, count: 2 })).keys;
      await client.applyRevocationRequest({ request: keyRequest(old), reason: "first" });
      await client.applyRevocationRequest({
        request: keyRequest(old, fresh, fresh),
        reason: "second",
      });
      expect((await client.listEntries(keys)).items.map(({ reason }) => reason)).toEqual([
        "first",
        "second",
      ]);
    });

    test("are found by any part of their id or hex after a lift", async () => {
      await client.lift({ ...list, entry: (await client.listEntries(list)).items[1].id });
      await revoke("late");
      const { items } = await client.listEntries(list);
      expect(items.map(({ reason }) => reason)).toEqual([
        "lost",
        "lost",
        "stolen",
        "lost",
        "lost",
        "late",
      ]);
      for (const { index, id, entry } of items) {
        for (const search of [id.slice(3).toUpperCase(), entry.slice(0, 15), entry.slice(-15)]) {
          expect(await pageOf({ search })).toEqual([[index], 1]);
        }
      }
    });
  });
}
