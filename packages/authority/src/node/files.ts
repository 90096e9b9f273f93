import { randomUUID } from "node:crypto";
import { link, open, rm } from "node:fs/promises";
import { dirname } from "node:path";

/** Makes a folder's names durable. Windows has no way to, and needs none. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/**
 * Writes a file of mode 0600 that appears whole or not at all, and is on disk when this resolves.
 * It fails with EEXIST rather than replace one.
 */
export async function writeNewFile(path: string, contents: Uint8Array): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    const file = await open(temporary, "wx", 0o600);
    await file
      .writeFile(contents)
      .then(() => file.sync())
      .finally(() => file.close());
    await link(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
  await syncFolder(dirname(path));
}
