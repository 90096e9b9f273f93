import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { writeListRow } from "../../src/groups/list-rows.ts";
import { openLocal } from "../../src/node/index.ts";
import { formatOf, migrate } from "../../src/store/migrate.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { lockRow } from "../../src/store/store.ts";
import { importMasterKey, Vault } from "../../src/store/vault.ts";
import { codeOf, refusal } from "../support/devices.ts";
import { dump, masterKeyOf, runSql, storeHolds, withDatabase } from "../support/store.ts";

export function storeSuite({ open, newLocation }) {
  async function withGroup() {
    const authority = await open();
    await authority.client.createGroup({ name: "sensors" });
    return authority;
  }

  describe("a store", () => {
    test("is made once by processes that start together, with private files", async () => {
      const location = await newLocation();
      const all = await Promise.all([1, 2, 3, 4].map(() => open({ location })));
      const groups = await Promise.all(
        all.map(({ client }, i) => client.createGroup({ name: `g${i}` })),
      );
      expect(new Set(groups.map(({ caFingerprint }) => caFingerprint)).size).toBe(1);
      expect((await all[0].client.getJwks()).keys).toHaveLength(1);
      expect(masterKeyOf(location)).toMatch(/^[0-9a-f]{64}\n$/);
      for (const file of readdirSync(location.data)) {
        expect(statSync(join(location.data, file)).mode & 0o777, file).toBe(0o600);
      }
    });

    test("is still read while many changes wait for another process's lock", async () => {
      const { client, location } = await withGroup();
      let waiting: Promise<unknown>[];
      await withDatabase(location, ({ sql: db, kind }) =>
        db.transaction().execute(async (locked) => {
          await lockRow(locked, kind);
          waiting = Array.from({ length: 12 }, () => client.createTokens({ name: "sensors" }));
          await sleep(50);
          await client.getHealth();
          await client.getSnapshot({ name: "sensors" });
          expect((await client.listTokens({ name: "sensors" })).items).toEqual([]);
        }),
      );
      await Promise.all(waiting);
    });

    test("has a list that is written only over a lower version", async () => {
      const { client, location } = await withGroup();
      const { id } = await client.getGroup({ name: "sensors" });
      await withDatabase(location, async ({ sql }) => {
        const write = (version) =>
          writeListRow(
            { sql, now: 0 },
            id,
            { kind: "privRl", version, count: 0 },
            Uint8Array.of(1),
          );
        await write(2);
        for (const version of [2, 1]) await expect(write(version)).rejects.toThrow("no result");
      });
    });

    test("is not made by a command that only reads one", async () => {
      const location = await newLocation();
      expect(await codeOf(openLocal(location, { create: false }))).toBe("store-missing");
      expect(readdirSync(location.data)).toEqual([]);
    });

    test("holds its keys only under the master key", async () => {
      const { location } = await withGroup();
      const { store, groups, jwt_keys } = await dump(location);
      const master = Buffer.from(masterKeyOf(location).trim(), "hex");
      const vault = await Vault.unwrap(
        await importMasterKey(Uint8Array.from(master)),
        store[0].wrapped_key,
      );
      const secrets = [
        master,
        await vault.unseal("CA key", store[0].ca_key),
        (await vault.unseal(`issuer key of group ${groups[0].id}`, groups[0].issuer_key)).subarray(
          16,
        ),
        await vault.unseal(`JWT key ${jwt_keys[0].kid}`, jwt_keys[0].private_key),
      ];
      for (const secret of secrets) expect(await storeHolds(location, secret)).toBe(false);
      expect(await codeOf(vault.unseal("CA key", groups[0].issuer_key))).toBe("store-damaged");
    });

    test("is refused, untouched, with a wrong or missing master key", async () => {
      const { location } = await withGroup();
      const before = await dump(location);
      const key = masterKeyOf(location);
      rmSync(join(location.data, "master.key"));
      for (const [masterKey, message] of [
        ["22".repeat(32), "is not the one that this store was made with"],
        [undefined, "is missing"],
        ["", "is not a master key"],
        ["correct horse battery staple 123", "is not a master key"],
        [key.slice(0, 32), "is not a master key"],
      ]) {
        expect(await refusal(open({ location: { ...location, masterKey } }))).toMatchObject({
          code: "master-key",
          message: expect.stringContaining(message),
        });
      }
      expect(readdirSync(location.data)).not.toContain("master.key");
      expect(await dump(location)).toEqual(before);
      const base64 = Buffer.from(key.trim(), "hex").toString("base64");
      for (const masterKey of [key.toUpperCase(), base64]) {
        const { client } = await open({ location: { ...location, masterKey } });
        expect((await client.issueKeys({ name: "sensors", count: 1 })).keys).toHaveLength(1);
      }
    });

    test("from a newer release is refused, untouched, also by a replica that is running", async () => {
      const { location, client } = await withGroup();
      const future = (db) => sql`update store set format = format + 1`.execute(db);
      await withDatabase(location, (database) =>
        migrate(database, { ...MIGRATIONS, "9999-future": future }),
      );
      const before = await dump(location);
      for (const call of [
        () => open({ location }),
        () => client.getHealth(),
        () => client.createChallenge({ name: "sensors" }),
        () => client.createGroup({ name: "another" }),
      ]) {
        expect(await codeOf(call())).toBe("store-newer");
      }
      expect(await dump(location)).toEqual(before);
    });

    test("is left as it was by a migration that fails half way", async () => {
      const { location, client } = await withGroup();
      const before = await dump(location);
      async function failing(db) {
        await sql`create table half (id text)`.execute(db);
        await sql`delete from groups`.execute(db);
        throw new Error("half way");
      }
      await withDatabase(location, async (database) => {
        await expect(migrate(database, { ...MIGRATIONS, "9999-failing": failing })).rejects.toThrow(
          "half way",
        );
        expect(await formatOf(database)).toBe(Object.keys(MIGRATIONS).length);
      });
      expect(await dump(location)).toEqual(before);
      expect((await client.listGroups()).items).toHaveLength(1);
    });

    test("is not laid over another program's tables", async () => {
      const location = await newLocation();
      await runSql(location, "create table groups (theirs text)");
      expect(await codeOf(open({ location }))).toBe("store-damaged");
      expect(Object.keys(await dump(location))).not.toContain("store");
    });
  });
}
