import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../failure.js";
import type { FileArgument } from "./argument.js";
import { writing } from "./writing.js";

/** A new or empty folder, in which nothing is ever overwritten. */
export class OutputFolder {
  readonly #folder: FileArgument;

  constructor(folder: FileArgument) {
    this.#folder = folder;
    writing(folder, () => {
      mkdirSync(folder.path, { recursive: true });
      if (readdirSync(folder.path).length === 0) return;
      throw new Failure("usage", `${folder} is not empty`, "name a new or empty folder");
    });
  }

  write(name: string, bytes: Uint8Array, { secret = false } = {}): void {
    const options = { flag: "wx", mode: secret ? 0o600 : 0o666 };
    writing(this.#folder, () => writeFileSync(join(this.#folder.path, name), bytes, options));
  }
}
