import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createLocalJWKSet, jwtVerify } from "jose";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { anonattest, scratchFolder } from "../../../tests/support/processes.ts";
import { authoritySuite } from "./suite/index.ts";
import { codeOf, requestJoin } from "./support/devices.ts";
import {
  bytesOf,
  expectWhole,
  FACTS,
  FORMATS,
  factsByCurve,
  fixture,
  groupsOf,
  returnToItsDay,
} from "./support/formats.ts";
import { filesIn, runSql, withDatabase } from "./support/store.ts";
import { openTestAuthority } from "./support.ts";

authoritySuite(async () => ({ data: scratchFolder() }));

describe("SQLite", () => {
  test.each(FORMATS)("of format %i opens whole", async (format) => {
    returnToItsDay();
    const location = { data: scratchFolder(), masterKey: FACTS.masterKey };
    writeFileSync(join(location.data, "authority.db"), fixture(format, "authority.db"));
    const { client, clientWith, fetch, url } = await openTestAuthority({ location });
    await expectWhole(client, format);
    expect(await runSql(location, "select format from store")).toEqual([
      { format: FORMATS.at(-1) },
    ]);
    if (format > 1) {
      const headers = JSON.parse(fixture(2, "session.json"));
      expect((await fetch(`${url}/v1/status`, { headers })).status).toBe(200);
    }
    expect((await clientWith(FACTS.accessToken).getStatus()).caller.role).toBe("read-only");
    for (const { groups, joinResponse } of factsByCurve(format)) {
      await client.enrol({ name: groups[1].name, request: bytesOf(joinResponse) });
    }
    const jwks = createLocalJWKSet(await client.getJwks());
    for (const { name, openToken: token, jwt } of groupsOf(format)) {
      await jwtVerify(jwt, jwks, { currentDate: new Date(FACTS.madeAt) });
      await client.enrol({
        name,
        token,
        request: (await requestJoin(client, name, token)).request,
      });
    }
  });

  test("keeps a write-ahead log, and syncs it at each commit", async () => {
    const { location } = await openTestAuthority();
    expect(await runSql(location, "pragma journal_mode")).toEqual([{ journal_mode: "wal" }]);
    expect(await runSql(location, "pragma synchronous")).toEqual([{ synchronous: 2 }]);
  });

  test("is never given a value on which libsql would abort", async () => {
    await withDatabase({ data: scratchFolder() }, async ({ sql: db }) => {
      const echo = async (value) => (await sql`select ${value} as value`.execute(db)).rows[0].value;
      for (const value of [true, undefined, {}, 2 ** 53])
        await expect(echo(value)).rejects.toThrow(TypeError);
      for (const value of [
        Uint8Array.of(1, 2, 3).subarray(1),
        new Uint8Array(0),
        2 ** 53 - 1,
        "",
        null,
      ]) {
        expect(await echo(value)).toEqual(value);
      }
    });
  });

  test("that is no database is refused, untouched", async () => {
    const location = { data: scratchFolder() };
    writeFileSync(join(location.data, "authority.db"), "some notes\n".repeat(100));
    const before = filesIn(location.data);
    expect(await codeOf(openTestAuthority({ location }))).toBe("store-damaged");
    expect(filesIn(location.data)).toEqual(before);
  });

  test("from a newer release keeps every byte", async () => {
    const location = { data: scratchFolder() };
    anonattest(["group", "create", "sensors", "--data", location.data]);
    await runSql(location, "insert into kysely_migration values ('9999-future', '2999-01-01')");
    const read = () => readFileSync(join(location.data, "authority.db"));
    const before = read();
    expect(anonattest(["serve", "--port", "0", "--data", location.data])).toMatchObject({
      exit: 9,
      stderr: expect.stringContaining("newer release"),
    });
    expect(read().equals(before)).toBe(true);
  });
});
