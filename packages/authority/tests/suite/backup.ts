import { readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { backupStories, restoreText } from "../support/backups.ts";
import { codeOf, refusal } from "../support/devices.ts";
import { expectWhole, FACTS, FORMATS, fixture, returnToItsDay } from "../support/formats.ts";
import { dump, masterKeyOf } from "../support/store.ts";

export function backupSuite({ open, newLocation }) {
  const { overtaken, restored } = backupStories({ open, newLocation });

  describe("a backup", () => {
    let source: Awaited<ReturnType<typeof overtaken>>;
    beforeAll(async () => {
      source = await overtaken("epid");
    });

    test("is of one moment, and does not hold up the store while it is read", async () => {
      const response = await source.client.getBackup();
      await source.client.createGroup({ name: "meanwhile" });
      const backup = await response.text();
      expect(backup).not.toContain("meanwhile");
      await restored({ ...source, backup });
    });

    test.each(FORMATS)("of format %i restores whole", async (format) => {
      returnToItsDay();
      const location = { ...(await newLocation()), masterKey: FACTS.masterKey };
      const { heldGroups } = await restoreText(
        location,
        fixture(format, "backup.jsonl").toString(),
      );
      const { client } = await open({ location });
      for (const name of heldGroups) await client.recoverGroup({ name, floor: 1 });
      await expectWhole(client, format);
      expect((await dump(location)).store[0].format).toBe(FORMATS.at(-1));
    });

    test("may have gone through an editor", () =>
      restored({ ...source, backup: `\uFEFF${source.backup.replaceAll("\n", "\r\n")}\r\n` }));

    test.each([
      ["is empty", () => "", "backup-damaged"],
      ["is not one of anonattest's", () => "SQLite format 3", "backup-damaged"],
      ["was cut short", (text) => text.slice(0, text.indexOf('{"end"')), "backup-damaged"],
      ["was changed", (text) => text.replace('"early"', '"later"'), "backup-damaged"],
      ["was changed", (text) => text.replace(/.*"table":"audit".*\n/, ""), "backup-damaged"],
      ["goes on after its end", (text) => text + text, "backup-damaged"],
      ["newer release", (text) => text.replace('"version":1', '"version":2'), "store-newer"],
      [
        "newer release",
        (text) => text.replace(/"storeFormat":\d+/, '"storeFormat":99'),
        "store-newer",
      ],
    ])("that %s is refused before anything is made", async (message, damage, code) => {
      const location = { ...(await newLocation()), masterKey: masterKeyOf(source.location) };
      expect(await refusal(restoreText(location, damage(source.backup)))).toMatchObject({
        code,
        message: expect.stringContaining(message),
      });
      expect(readdirSync(location.data)).toEqual([]);
      expect(await dump(location)).toEqual({});
    });

    test("needs its master key, and no other is made for it", async () => {
      for (const masterKey of [undefined, "11".repeat(32)]) {
        const location = { ...(await newLocation()), masterKey };
        expect(await codeOf(restoreText(location, source.backup))).toBe("master-key");
        expect(readdirSync(location.data)).toEqual([]);
      }
    });
  });
}
