import { renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Failure } from "../failure.js";
import { type FileArgument, STANDARD_STREAM, statsOf } from "./argument.js";
import { createFile, SECRET_MODE, syncFolder } from "./durable.js";
import { FileLock } from "./lock.js";
import { followLinks, unwritable, writing } from "./writing.js";

const UNFINISHED = "next";

export interface LockOptions {
  /** For a path that is no regular file. */
  readonly hint: string;
  /** How long to wait for another process. */
  readonly waitSeconds?: number;
}

/** A private file that holds a key or a counter. One process has it at a time. */
export class LockedFile {
  readonly #file: FileArgument;
  readonly #path: string;
  readonly #lock: FileLock;
  #isNew = false;

  private constructor(file: FileArgument) {
    this.#file = file;
    // This reports a loop of links, which followLinks must not meet.
    statSync(file.path, { throwIfNoEntry: false });
    this.#path = followLinks(file.path);
    this.#lock = new FileLock(this.#path);
  }

  /** The file need not exist yet. */
  static async lock(file: FileArgument, { hint, waitSeconds = 0 }: LockOptions) {
    if (file.path === STANDARD_STREAM || file.path === "" || statsOf(file)?.isFile() === false) {
      throw new Failure("usage", `${file} is not a regular file`, hint);
    }
    try {
      const locked = new LockedFile(file);
      await locked.#acquire(waitSeconds);
      return locked;
    } catch (error) {
      throw unwritable(file, error);
    }
  }

  /** Refuses a file that cannot be saved safely. `hint` says why it must be writable. */
  checkReplaceable(hint: string): void {
    const file = this.#file;
    const { nlink, mode } = statSync(file.path);
    if (nlink > 1) {
      // Saving would leave the old contents under the other name.
      const hint = "remove its other names, or make them symbolic links";
      throw new Failure("usage", `${file} has ${nlink} hard links`, hint);
    }
    if ((mode & 0o222) === 0) throw new Failure("unwritable", `${file} is write-protected`, hint);
  }

  /** The file is always the old contents or the new, and the new are on the disk when this returns. */
  save(contents: Uint8Array): void {
    const file = this.#file;
    if (this.#isNew && statsOf(file)) {
      throw new Failure("usage", `${file} has become another file`, "give it a path of its own");
    }
    const next = this.#lock.pathOf(UNFINISHED);
    writing(file, () => {
      try {
        createFile(next, contents, SECRET_MODE);
        renameSync(next, this.#path);
        this.#isNew = false;
      } finally {
        rmSync(next, { force: true });
      }
      syncFolder(dirname(this.#path));
    });
  }

  unlock(): void {
    this.#lock.release();
  }

  async #acquire(waitSeconds: number): Promise<void> {
    await this.#lock.acquire(this.#file, waitSeconds);
    // A process that was killed while it saved has left a copy of the key.
    rmSync(this.#lock.pathOf(UNFINISHED), { force: true });
    this.#isNew = !statsOf(this.#file);
  }
}
