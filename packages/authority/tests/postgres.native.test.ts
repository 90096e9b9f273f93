import { gunzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { flagsOf, startServer } from "../../../tests/support/authority.ts";
import { query, startPostgres } from "../../../tests/support/postgres.mjs";
import { anonattest, scratchFolder } from "../../../tests/support/processes.ts";
import { authoritySuite } from "./suite/index.ts";
import { bulkDevices, refusal } from "./support/devices.ts";
import { expectWhole, FACTS, FORMATS, fixture, returnToItsDay } from "./support/formats.ts";
import { dump } from "./support/store.ts";
import { openTestAuthority } from "./support.ts";

const postgres = await startPostgres();
afterAll(() => postgres.remove());

authoritySuite(async () => ({ data: scratchFolder(), database: await postgres.newSchema() }));

describe("PostgreSQL", () => {
  const name = "sensors";

  async function serverWithDevices() {
    const location = { data: scratchFolder(), database: await postgres.newDatabase() };
    const server = await startServer({ location, args: ["--workers", "1"] });
    await server.client.createGroup({ name });
    return { ...server, devices: await bulkDevices(server.client, name, 2) };
  }

  // The dump is of that format's backup, which its release restored and recovered.
  test("of format 3 opens whole", async () => {
    returnToItsDay();
    const database = await postgres.newDatabase();
    await query(database, String(gunzipSync(fixture(3, "postgres.sql.gz"))));
    const location = { data: scratchFolder(), database, masterKey: FACTS.masterKey };
    await expectWhole((await openTestAuthority({ location })).client, 3);
    expect((await dump(location)).store[0].format).toBe(FORMATS.at(-1));
  });

  test("that crashes gives a clear error, and the server goes on once it is back", async () => {
    const { client, location, devices, log } = await serverWithDevices();
    const [honest, leaked] = devices;
    const answer = await honest.answer(await client.createChallenge({ name }));
    await postgres.halt();
    try {
      for (const call of [
        () => client.getHealth(),
        () => client.attest(answer),
        () => client.revokeKey({ name, key: leaked.key }),
      ]) {
        expect(await refusal(call())).toMatchObject({ code: "store-unavailable", retryAfter: 1 });
      }
      expect((await refusal(client.getHealth())).message).toBe(
        "the authority cannot reach its store",
      );
      const database = location.database.replace("tests@", "tests:hunter2@");
      const { exit, stderr } = anonattest(["group", "list", ...flagsOf({ ...location, database })]);
      expect([exit, stderr]).toEqual([
        69,
        expect.stringMatching(/^error: the connection to PostgreSQL failed: .*\nhint: /),
      ]);
      expect(stderr).not.toContain("hunter2");
    } finally {
      await postgres.start();
    }
    expect(log()).toContain("store-unavailable");
    expect((await client.attest(answer)).status).toBe("valid");
    expect((await client.revokeKey({ name, key: leaked.key })).version).toBe(1);
  });

  test.each([
    ["loses its connection", "perform pg_terminate_backend(pg_backend_pid())", "store-unavailable"],
    ["reports a full disk", "raise sqlstate '53100'", "store-full"],
  ])("that %s between a list and its audit entry keeps neither", async (_, statement, code) => {
    const { client, location, devices } = await serverWithDevices();
    await query(
      location.database,
      `create function fail() returns trigger language plpgsql as $$ begin ${statement}; return new; end $$;
       create trigger fail before insert on audit for each row execute function fail()`,
    );
    const before = await dump(location);
    expect((await refusal(client.revokeKey({ name, key: devices[0].key }))).code).toBe(code);
    expect(await dump(location)).toEqual(before);
    await query(location.database, "drop trigger fail on audit");
    expect((await client.revokeKey({ name, key: devices[0].key })).version).toBe(1);
  });
});
