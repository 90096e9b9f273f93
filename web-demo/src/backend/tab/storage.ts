/** Where the demo's store lies: one folder of the origin's private file system. */

export const STORE_NAME = "anonattest-store";
export const VISITOR = { name: "visitor", role: "admin" } as const;

const MASTER_KEY_FILE = "master.key";
const MASTER_KEY_BYTES = 32;
const RELEASE_ATTEMPTS = 50;
const RELEASE_PAUSE_MILLISECONDS = 100;

/** A worker that has just been ended may keep its files locked for a moment. */
export async function whenReleased<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (let left = RELEASE_ATTEMPTS; ; left--) {
    try {
      return await attempt();
    } catch (error) {
      if (left === 0 || Object(error).name !== "NoModificationAllowedError") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RELEASE_PAUSE_MILLISECONDS));
  }
}

export async function hasStore(): Promise<boolean> {
  const root = await navigator.storage.getDirectory();
  return root.getDirectoryHandle(STORE_NAME).then(
    () => true,
    () => false,
  );
}

export async function eraseStore(): Promise<void> {
  if (!(await hasStore())) return;
  const root = await navigator.storage.getDirectory();
  await whenReleased(() => root.removeEntry(STORE_NAME, { recursive: true }));
}

/** Only in a worker. The key lies beside the database, as `master.key` does in a data folder. */
export async function masterKey(isNew: boolean): Promise<Uint8Array> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(STORE_NAME);
  const handle = await folder.getFileHandle(MASTER_KEY_FILE, { create: isNew });
  const key = new Uint8Array(MASTER_KEY_BYTES);
  const file = await whenReleased(() => (handle as SyncFileHandle).createSyncAccessHandle());
  try {
    if (file.read(key) < MASTER_KEY_BYTES && isNew) {
      file.write(crypto.getRandomValues(key), { at: 0 });
      file.flush();
    }
    return key;
  } finally {
    file.close();
  }
}

/** TypeScript declares this only for workers, and that library cannot be used beside the DOM's. */
interface SyncFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<{
    read(into: Uint8Array): number;
    write(bytes: Uint8Array, options: { at: number }): number;
    flush(): void;
    close(): void;
  }>;
}
