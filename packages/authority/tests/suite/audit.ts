import { everyItem } from "@anonattest/client";
import { beforeAll, describe, expect, test } from "vitest";
import { backupOf, latestLists, restoreText } from "../support/backups.ts";
import { skipSeconds } from "../support/clock.ts";
import { bulkDevices, codeOf, refusal } from "../support/devices.ts";
import { asFormat1, historyOf } from "../support/histories.ts";
import { dump, runSql } from "../support/store.ts";

export function auditSuite({ open }) {
  describe("the audit log", () => {
    const REASONS = ["Überall 100%", "a_b [x] c*d? e\\f (g|h) ^i.$ {2}+", "ΟΔΟΣ"];
    let here: Awaited<ReturnType<typeof open>>;
    beforeAll(async () => {
      here = await open();
      const { token } = await here.client.createAccessToken({ label: "Alice", role: "admin" });
      await here.client.createGroup({ name: "Meters" });
      for (const reason of REASONS) {
        await here.client.disableGroup({ name: "Meters", reason });
        await here.clientWith(token).enableGroup({ name: "Meters" });
      }
    });
    const numbersOf = async (query) =>
      (await here.client.listAudit(query)).items.map(({ sequence }) => sequence);

    test("is searched in any case, and a pattern's characters are only text", async () => {
      const searches = {
        ALICE: [8, 6, 4],
        "S.CREATE": [1],
        mETERS: [8, 7, 6, 5, 4, 3, 2],
        üBERALL: [3],
        οδος: [7],
        "%": [3],
      };
      for (const search of [..."_[]*?\\(|)^${+", REASONS[1]]) searches[search] = [5];
      for (const search of ["1_0", "1.0", "1?0", "1*%", "[1]"]) searches[search] = [];
      for (const [search, numbers] of Object.entries(searches)) {
        expect(await numbersOf({ search }), search).toEqual(numbers);
      }
    });

    test("is narrowed by actor and time", async () => {
      expect(await numbersOf({ actor: "token:Alice" })).toEqual([8, 6, 4]);
      expect(await numbersOf({ actor: "token:alice" })).toEqual([]);
      skipSeconds(60);
      await here.client.disableGroup({ name: "Meters" });
      const [{ at }] = (await here.client.listAudit()).items;
      expect(await numbersOf({ since: at })).toEqual([9]);
      expect(await numbersOf({ since: "2020-01-01", until: at, action: "group.disable" })).toEqual([
        7, 5, 3,
      ]);
      for (const until of ["yesterday", "2030-01-31T12:00:00", "2030-02-31"]) {
        expect((await refusal(here.client.listAudit({ until }))).message).toMatch(
          /^until is not a time such as/,
        );
      }
    });

    test("lets other requests pass a long search, which misses nothing", async () => {
      const { client, location } = await open();
      await client.createGroup({ name: "a" });
      // On both sides of where a stretch of the scan ends.
      const numbers = [2, 195_000, 195_001, 200_000];
      for (const [index, number] of numbers.entries()) {
        await runSql(location, `update store set revision = ${number - 1}`);
        await client[index % 2 ? "enableGroup" : "disableGroup"]({ name: "a", reason: "sought" });
      }
      for (const limit of [1, 3]) {
        const found = [];
        for await (const { sequence } of everyItem(client.listAudit, { search: "sought", limit }))
          found.unshift(sequence);
        expect(found).toEqual(numbers);
      }
      const search = client.listAudit({ search: "absent" });
      const other = client.listAudit({ limit: 1 }).then(() => client.listAudit({ limit: 1 }));
      expect((await Promise.race([search, other])).items).toHaveLength(1);
      expect(await search).toEqual({ items: [] });
    });

    test("gives each list's history, also of a store that was in format 1", async () => {
      const { client, location } = await open();
      for (const name of ["a", "b"]) await client.createGroup({ name });
      const [leaked, lost] = await bulkDevices(client, "a", 2);
      const attestations = [(await leaked.attest()).id, (await lost.attest()).id];
      for (const attestation of attestations)
        await client.revokeSignature({ name: "a", attestation });
      const mirror = await open();
      const { publicKey, ca } = await client.getGroupKey({ name: "a" });
      await mirror.client.importGroup({ ...(await latestLists(client, "a")), publicKey, ca });
      await client.revokeKey({ name: "a", key: leaked.key });
      await client.pruneSigRl({ name: "a" });
      await mirror.client.updateLists(await latestLists(client, "a"));
      await client.revokeGroup({ name: "b" });
      await client.lift({ name: "b", list: "groupRl" });
      await mirror.client.updateLists(await latestLists(client, "a"));
      await restoreText(location, await backupOf(client), { saveReplaced: async () => {} });
      await client.recoverGroup(await latestLists(mirror.client, "a"));
      await client.recoverGroup({ name: "b", floor: 7 });

      expect(await historyOf(client, "a", "sigRl")).toEqual([
        ...[
          "3 prune.signature a",
          "2 revoke.signature a",
          "1 revoke.signature a",
          "0 group.create a",
        ],
      ]);
      expect(await historyOf(client, "a", "groupRl")).toEqual([
        "8 group.recover b",
        "2 lift.group b",
        "1 revoke.group b",
      ]);
      expect(await historyOf(client, "b", "privRl")).toEqual([
        "8 group.recover b",
        "0 group.create b",
      ]);
      expect(await historyOf(mirror.client, "a", "privRl")).toEqual([
        "1 group.update a",
        "0 group.import a",
      ]);
      expect(await historyOf(client, undefined, "privRl")).toHaveLength(4);
      expect(await codeOf(client.listAudit({ name: "a", list: "verifierRl" }))).toBe(
        "not-applicable",
      );

      for (const store of [location, mirror.location]) {
        const filled = async () => {
          const { publications, attestation_counts } = await dump(store);
          return [new Set(publications), new Set(attestation_counts)];
        };
        const written = await filled();
        await asFormat1(store);
        await open({ location: store });
        expect(await filled()).toEqual(written);
      }
    });
  });
}
