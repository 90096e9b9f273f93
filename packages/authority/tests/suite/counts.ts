import { describe, expect, test } from "vitest";
import { backupOf, restoreText } from "../support/backups.ts";
import { skipSeconds, stopClock } from "../support/clock.ts";
import { PERIODS, totalsOf } from "../support/counts.ts";
import { bulkDevices, codeOf, utf8 } from "../support/devices.ts";
import { masterKeyOf, runSql } from "../support/store.ts";

async function forge(client, name) {
  const { id } = await client.createChallenge({ name });
  return client.attest({ name, challenge: id, signature: utf8("junk") });
}

export function countsSuite({ open, newLocation }) {
  describe("the counts of verdicts", () => {
    test("are exact on replicas that race, whatever is kept", async () => {
      stopClock();
      const { client, location } = await open();
      const forgetful = (await open({ location, settings: { retentionSeconds: 0 } })).client;
      for (const name of ["a", "b"]) await client.createGroup({ name });
      const forgeries = Array.from({ length: 15 }, () => [
        ...["a", "b"].map((name) => forge(client, name)),
        ...["b", "a"].map((name) => forge(forgetful, name)),
      ]);
      await Promise.all(forgeries.flat());
      const [device] = await bulkDevices(client, "a", 1);
      const answer = await device.answer(await client.createChallenge({ name: "a" }));
      await Promise.allSettled([client, client, forgetful].map((via) => via.attest(answer)));

      expect((await client.listAttestations({ status: "malformed" })).items).toHaveLength(10);
      for (const period of PERIODS) {
        expect(await totalsOf(client, { period })).toEqual({ valid: 1, malformed: 60 });
        expect(await totalsOf(client, { period, name: "b" })).toEqual({ malformed: 30 });
      }
      expect(await codeOf(client.countAttestations({ period: "day", name: "c" }))).toBe(
        "not-found",
      );
    });

    test("move back through their buckets, go with a backup, and are swept", async () => {
      stopClock();
      const { client, location, tidy } = await open();
      await client.createGroup({ name: "a" });
      await forge(client, "a");
      skipSeconds(120);
      await forge(client, "a");
      const { bucketSeconds, buckets } = await client.countAttestations({ period: "hour" });
      expect([bucketSeconds, buckets.length]).toEqual([60, 60]);
      expect(buckets.slice(-3).map(({ counts }) => counts)).toEqual([
        { malformed: 1 },
        {},
        { malformed: 1 },
      ]);
      expect(Date.parse(buckets[59].at)).toBe(Date.now() - (Date.now() % 60_000));

      skipSeconds(2 * 24 * 3600);
      await tidy();
      const copy = { ...(await newLocation()), masterKey: masterKeyOf(location) };
      await restoreText(copy, await backupOf(client));
      const restored = (await open({ location: copy })).client;
      const totals = await Promise.all(PERIODS.map((period) => totalsOf(restored, { period })));
      expect(totals).toEqual([{}, {}, { malformed: 2 }, { malformed: 2 }]);

      skipSeconds(29 * 24 * 3600);
      await tidy();
      expect(await runSql(location, "select * from attestation_counts")).toEqual([]);
    });

    test("go with their group", async () => {
      const [issuer, { client }] = [(await open()).client, await open()];
      await issuer.createGroup({ name: "a" });
      const { publicKey, ca } = await issuer.getGroupKey({ name: "a" });
      await client.importGroup({ name: "a", publicKey, ca });
      await forge(client, "a");
      expect(await totalsOf(client, { period: "day" })).toEqual({ malformed: 1 });
      await client.removeGroup({ name: "a" });
      await client.importGroup({ name: "a", publicKey, ca });
      expect(await totalsOf(client, { period: "day" })).toEqual({});
    });
  });
}
