import { accessSync, constants, readdirSync } from "node:fs";
import { type FileArgument, within } from "../files/argument.js";
import { createFile, SECRET_MODE, syncFolder } from "../files/durable.js";
import { makeFolder, writing } from "../files/writing.js";

const NUMBER_DIGITS = 6;
const PRIVATE_FOLDER_MODE = 0o700;

/** Numbered key files, which go on from the highest that the folder has. */
export class KeyFolder {
  readonly paths: string[] = [];
  readonly #folder: FileArgument;
  readonly #prefix: string;
  #last = 0;

  constructor(folder: FileArgument, groupName: string) {
    this.#folder = folder;
    this.#prefix = `${groupName}-`;
    makeFolder(folder, PRIVATE_FOLDER_MODE);
    writing(folder, () => {
      accessSync(folder.path, constants.W_OK | constants.X_OK);
      for (const name of readdirSync(folder.path)) {
        const [, prefix, number] = /^(.*-)(\d{1,9})\.key$/.exec(name) ?? [];
        if (prefix === this.#prefix) this.#last = Math.max(this.#last, Number(number));
      }
    });
  }

  /** Wipes the keys. */
  add(keys: Uint8Array[]): void {
    try {
      writing(this.#folder, () => {
        for (const key of keys) this.paths.push(this.#create(key));
        syncFolder(this.#folder.path);
      });
    } finally {
      for (const key of keys) key.fill(0);
    }
  }

  #create(key: Uint8Array): string {
    for (;;) {
      const number = String(++this.#last).padStart(NUMBER_DIGITS, "0");
      const { path } = within(this.#folder, `${this.#prefix}${number}.key`);
      try {
        createFile(path, key, SECRET_MODE);
        return path;
      } catch (error) {
        // Another run is filling the same folder.
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }
}
