import {
  closeSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { Failure, showPath, systemCause } from "../failure.js";
import { type FileArgument, type Inputs, STANDARD_STREAM } from "../inputs.js";
import { followLinks, statsOf, unwritable, writing } from "../outputs.js";
import { FileLock } from "./file-lock.js";
import {
  FLASH_FILE_VERSION,
  FLASH_HEADER_BYTES,
  flashHeader,
  flashVersionOf,
} from "./flash-format.js";

const UNFINISHED = "next";
const OTHER_FILE_HINT = "name a file that device provision --flash made, or a new one";

function notFlash(file: FileArgument): Failure {
  return new Failure("malformed", `${file} is not a simulated device's flash`, OTHER_FILE_HINT);
}

export function requireFlashFile(file: FileArgument): void {
  try {
    statSync(file.path);
  } catch (error) {
    const hint = "check the path; anonattest device provision makes a new one";
    throw new Failure("unreadable", `cannot read ${file}: ${systemCause(error)}`, hint);
  }
}

function withDescriptor(descriptor: number, use: (descriptor: number) => void): void {
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A simulated device's storage, which holds its key. One process has it at a time. */
export class FlashFile {
  readonly #file: FileArgument;
  readonly #path: string;
  readonly #lock: FileLock;

  private constructor(file: FileArgument) {
    this.#file = file;
    // This reports a loop of links, which followLinks must not meet.
    statSync(file.path, { throwIfNoEntry: false });
    this.#path = followLinks(file.path);
    this.#lock = new FileLock(this.#path);
  }

  /** The file need not exist yet. */
  static async lock(file: FileArgument): Promise<FlashFile> {
    if (file.path === STANDARD_STREAM || file.path === "" || statsOf(file)?.isFile() === false) {
      throw new Failure("usage", `${file} is not a regular file`, OTHER_FILE_HINT);
    }
    try {
      const flash = new FlashFile(file);
      const rival = await flash.#lock.acquire();
      if (!rival) {
        // A process that was killed while it saved has left a copy of the key.
        rmSync(flash.#lock.pathOf(UNFINISHED), { force: true });
        return flash;
      }
      const hint = `wait for it to end; if it is gone, remove ${showPath(flash.#lock.folder)}`;
      throw new Failure("unavailable", `${file} is in use by process ${rival}`, hint);
    } catch (error) {
      throw unwritable(file, error);
    }
  }

  /** Undefined if there is no file yet. The caller wipes the result. */
  read(storageBytes: number, inputs: Inputs): Uint8Array | undefined {
    const file = this.#file;
    const stats = statsOf(file);
    if (!stats) return undefined;
    const size = FLASH_HEADER_BYTES + storageBytes;
    const contents = inputs.readExact("flash", file, (start) => {
      const version = flashVersionOf(start);
      if (version === undefined) throw notFlash(file);
      if (version !== FLASH_FILE_VERSION) {
        throw new Failure(
          "malformed",
          `${file} has format version ${version}`,
          "update anonattest",
        );
      }
      if (stats.size === size) return size;
      const cause = `${file} is damaged: it has ${stats.size} bytes, not ${size}`;
      throw new Failure("malformed", cause, "provision a new file");
    });
    if (stats.nlink > 1) {
      // Saving would leave the old counter under the other name.
      const hint = "remove its other names, or make them symbolic links";
      throw new Failure("usage", `${file} has ${stats.nlink} hard links`, hint);
    }
    if ((stats.mode & 0o222) === 0) {
      const hint = "allow writing: a device records its generator's counter before it signs";
      throw new Failure("unwritable", `${file} is write-protected`, hint);
    }
    return contents.subarray(FLASH_HEADER_BYTES);
  }

  /** The file is always the old storage or the new, and the new is on the disk when this returns. */
  save(storage: Uint8Array): void {
    const next = this.#lock.pathOf(UNFINISHED);
    writing(this.#file, () => {
      try {
        withDescriptor(openSync(next, "wx", 0o600), (descriptor) => {
          writeFileSync(descriptor, flashHeader());
          writeFileSync(descriptor, storage);
          fsyncSync(descriptor);
        });
        renameSync(next, this.#path);
      } finally {
        rmSync(next, { force: true });
      }
      // Windows cannot open a folder.
      if (process.platform !== "win32")
        withDescriptor(openSync(dirname(this.#path), "r"), fsyncSync);
    });
  }

  unlock(): void {
    this.#lock.release();
  }
}
