import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { everyItem } from "@anonattest/client";
import { describe, expect, test } from "vitest";
import { flagsOf, startServer } from "../../../../tests/support/authority.ts";
import { scratchFolder, startAnonattest } from "../../../../tests/support/processes.ts";
import {
  bulkDevices,
  newToken,
  offlineVerifier,
  requestJoin,
  SCHEMES,
} from "../support/devices.ts";
import { runSql } from "../support/store.ts";

const name = "sensors";
const oneTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const outcomeOf = (call) =>
  call.then(
    ({ status = "done" }) => status,
    ({ code }) => code,
  );

/** The PrivRL, its signature, its reasons and the audit log must tell one story. */
async function soundPrivRl(client) {
  const entries = [];
  for await (const entry of everyItem(client.listEntries, { name, list: "privRl" }))
    entries.push(entry);
  const audited = [];
  for await (const { details } of everyItem(client.listAudit, { action: "revoke.key" })) {
    audited.unshift(details);
  }
  expect(entries.map(({ version }) => version)).toEqual(oneTo(entries.length));
  expect(audited).toMatchObject(entries.map(({ id, version }) => ({ version, entries: [id] })));
  expect((await offlineVerifier(client, name)).listVersions.privRl).toBe(entries.length);
  return entries;
}

export function processesSuite({ open, newLocation }) {
  describe("real processes", () => {
    test("two replicas spend a challenge or a token once, and either may be killed", async () => {
      const location = await newLocation();
      const servers = await Promise.all(
        [1, 2].map(() => startServer({ location, args: ["--workers", "1"] })),
      );
      const [one, other] = servers.map(({ client }) => client);
      const unfinished = [];
      for (const name of SCHEMES) {
        await one.createGroup({ name, scheme: name });
        const [device, leaked] = await bulkDevices(one, name, 2);
        for (let round = 0; round < 10; round++) {
          const answer = await device.answer(await one.createChallenge({ name }));
          const verdicts = await Promise.all(
            [one, other].map((to) => outcomeOf(to.attest(answer))),
          );
          expect(verdicts.sort()).toEqual(["challenge-spent", "valid"]);

          const token = await newToken(other, name);
          const joins = [await requestJoin(one, name, token), await requestJoin(one, name, token)];
          const replies = [one, other].map((to, i) =>
            to.enrol({ name, token, request: joins[i].request }),
          );
          expect((await Promise.all(replies.map(outcomeOf))).sort()).toEqual([
            "done",
            "token-spent",
          ]);
        }
        const tokens = [await newToken(one, name), await newToken(one, name)];
        const [open, used] = await Promise.all(
          tokens.map(async (token) => ({
            name,
            token,
            request: (await requestJoin(one, name, token)).request,
          })),
        );
        const answer = await device.answer(await one.createChallenge({ name }));
        await one.revokeKey({ name, key: leaked.key });
        unfinished.push({ name, open, used, reply: await one.enrol(used), answer, leaked });
      }

      await servers[0].stop("SIGKILL");
      for (const { name, open, used, reply, answer, leaked } of unfinished) {
        expect((await other.attest(answer)).status).toBe("valid");
        expect(await other.enrol(used)).toEqual(reply);
        await other.enrol(open);
        expect(await leaked.status(other)).toBe("revoked-key");
        expect((await other.getGroup({ name })).members).toBe(14);
        expect((await other.listAttestations({ name, status: "valid" })).items).toHaveLength(11);
      }
    });

    test("twenty commands that revoke at once leave twenty entries and versions", async () => {
      const { client, location } = await open();
      await client.createGroup({ name });
      const keys = scratchFolder();
      await startAnonattest([
        "member",
        "issue",
        name,
        "--count",
        "20",
        "--out",
        keys,
        ...flagsOf(location),
      ]);
      const results = await Promise.all(
        readdirSync(keys).map((key) =>
          startAnonattest([
            "revoke",
            "key",
            name,
            "--key",
            join(keys, key),
            "--json",
            ...flagsOf(location),
          ]),
        ),
      );
      expect(results.filter(({ exit }) => exit !== 0)).toEqual([]);
      const versions = results.map(({ stdout }) => JSON.parse(stdout).version);
      expect(versions.sort((one, other) => one - other)).toEqual(oneTo(20));
      expect(await soundPrivRl(client)).toHaveLength(20);
    });

    test("thirty kills in mid-write lose no acknowledged change", async () => {
      const location = await newLocation();
      const acknowledged = new Map();
      const keys = [];
      for (let kill = 0; kill < 30; kill++) {
        // No other process has the store, so each start recovers it from the crash.
        const { client, stop } = await startServer({ location, args: ["--workers", "0"] });
        if (kill === 0) await client.createGroup({ name });
        if (keys.length < 200) keys.push(...(await client.issueKeys({ name, count: 256 })).keys);
        let killing: Promise<unknown>;
        async function keepRevoking() {
          for (let key = keys.pop(); key; key = keys.pop()) {
            const { version, entries } = await client.revokeKey({ name, key });
            expect(acknowledged.has(version)).toBe(false);
            acknowledged.set(version, entries[0]);
            killing ??= sleep(kill % 10).then(() => stop("SIGKILL"));
          }
        }
        const writers = await Promise.all(oneTo(6).map(() => outcomeOf(keepRevoking())));
        expect(writers).toEqual(Array(6).fill("unreachable"));
        await killing;
      }
      const entries = await soundPrivRl((await open({ location })).client);
      expect(acknowledged.size).toBeGreaterThanOrEqual(30);
      for (const [version, id] of acknowledged) expect(entries[version - 1]).toMatchObject({ id });
      if (!location.database) {
        expect(await runSql(location, "pragma integrity_check")).toEqual([
          { integrity_check: "ok" },
        ]);
      }
    });
  });
}
