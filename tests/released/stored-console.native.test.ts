// What the console left in a browser: the demo's store, its fleet and its settings.

import { test } from "vitest";
import { attestDevice, attestOnFirmware, openDevice } from "../console/steps/devices.ts";
import { goTo } from "../console/steps/page.ts";
import { expect, openBrowser } from "../console/support/console.ts";
import { hostStatically } from "../console/support/hosts.ts";
import { fixturesIn } from "./support.ts";

const SAVED = new TextDecoder().decode(fixturesIn(".")("console.json.gz"));

/** It runs in the page. */
async function restoreStorage(json) {
  const { settings, databases, files } = JSON.parse(json, (_, value) =>
    value?.startsWith?.("base64:")
      ? Uint8Array.from(atob(value.slice("base64:".length)), (char) => char.charCodeAt(0))
      : value,
  );
  for (const [key, value] of Object.entries(settings)) localStorage.setItem(key, value);
  for (const { name, version, table, rows } of databases) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore(table);
      for (const [key, value] of rows) store.put(value, key);
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
  }
  for (const [path, bytes] of Object.entries(files)) {
    const names = path.split("/");
    let folder = await navigator.storage.getDirectory();
    for (const name of names.slice(0, -1)) {
      folder = await folder.getDirectoryHandle(name, { create: true });
    }
    const file = await folder.getFileHandle(names.at(-1), { create: true });
    await new Blob([bytes]).stream().pipeTo(await file.createWritable());
  }
}

test("a browser's store, tour, devices and draft all work on", async () => {
  const { page, url, visit } = await openBrowser((await hostStatically()).url);
  await page.goto(`${url}favicon.svg`);
  await page.evaluate(restoreStorage, SAVED);
  await visit("/");
  await expect(page.getByRole("link", { name: "Run a device on the real firmware" })).toBeVisible();

  const [leaked, honest, , board] = JSON.parse(SAVED)
    .databases.flatMap(({ rows }) => rows)
    .flatMap(([, value]) => value.devices ?? []);
  await goTo(page, "Devices");
  await attestDevice(page, honest.id, "Valid");
  await attestDevice(page, leaked.id, "Revoked key");
  await openDevice(page, board.id);
  await attestOnFirmware(page, "Valid");

  await visit("/processor");
  await expect(page.getByRole("textbox", { name: "Source" })).toHaveValue("; my draft\nWait(1)\n");
});
