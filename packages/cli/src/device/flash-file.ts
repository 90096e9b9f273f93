import { Failure } from "../failure.js";
import { type FileArgument, statsOf } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { LockedFile } from "../files/locked-file.js";
import {
  FLASH_FILE_VERSION,
  FLASH_HEADER_BYTES,
  flashHeader,
  flashVersionOf,
} from "../formats/flash.js";

const OTHER_FILE_HINT = "name a file that device provision --flash made, or a new one";

function notFlash(file: FileArgument): Failure {
  return new Failure("malformed", `${file} is not a simulated device's flash`, OTHER_FILE_HINT);
}

/** A simulated device's storage, which holds its key. One process has it at a time. */
export class FlashFile {
  readonly #file: FileArgument;
  readonly #locked: LockedFile;

  private constructor(file: FileArgument, locked: LockedFile) {
    this.#file = file;
    this.#locked = locked;
  }

  /** The file need not exist yet. */
  static async lock(file: FileArgument): Promise<FlashFile> {
    return new FlashFile(file, await LockedFile.lock(file, { hint: OTHER_FILE_HINT }));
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
    this.#locked.checkReplaceable(
      "allow writing: a device records its generator's counter before it signs",
    );
    return contents.subarray(FLASH_HEADER_BYTES);
  }

  save(storage: Uint8Array): void {
    const contents = Buffer.concat([flashHeader(), storage]);
    try {
      this.#locked.save(contents);
    } finally {
      contents.fill(0);
    }
  }

  unlock(): void {
    this.#locked.unlock();
  }
}
