import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { inspectFile, maxFileSize } from "@anonattest/sdk/epid";
import { Failure, systemCause } from "./failure.js";
import { type FileArgument, type Inputs, STANDARD_STREAM } from "./inputs.js";
import { readBounded } from "./read-bounded.js";

/** Those of a CA key, an issuer key, a compressed key and a member key. No output has one. */
const SECRET_FILE_SIZES = [32, 48, 80, 144];

function writing(file: FileArgument, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const hint = "check that its folder exists, is writable and has room";
    throw new Failure("unwritable", `cannot write ${file}: ${systemCause(error)}`, hint);
  }
}

/** A failure part of the way leaves the old file as it was. */
function replaceFile(path: string, bytes: Uint8Array, mode = 0o666): void {
  const temporary = join(dirname(path), `.anonattest-${process.pid}-${Date.now()}.tmp`);
  try {
    writeFileSync(temporary, bytes, { flag: "wx", mode });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function writeStandardOutput(file: FileArgument, bytes: Uint8Array): void {
  if (process.stdout.isTTY) {
    throw new Failure(
      "usage",
      `${file} would write binary data to a terminal`,
      "name a file, or use a pipe",
    );
  }
  process.stdout.write(bytes);
}

/** Whether a regular file holds a secret in any form. One that cannot be read is judged by size. */
async function mayHoldSecret(path: string): Promise<boolean> {
  let stats: Stats | undefined;
  let descriptor: number | undefined;
  let contents: Uint8Array | number | undefined;
  try {
    stats = statSync(path);
    if (!stats.isFile()) return false;
    descriptor = openSync(path, "r");
    contents = readBounded(descriptor, stats, maxFileSize);
  } catch {
    // Writing reports whatever else is wrong with the path.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  const hasSecretSize = SECRET_FILE_SIZES.includes(stats?.size ?? 0);
  if (!(contents instanceof Uint8Array)) return hasSecretSize;
  const { secret = false } = await inspectFile(contents).finally(() => contents.fill(0));
  return hasSecretSize || secret;
}

/** Writes public data. It replaces an older file, but never an input or what may be a key. */
export async function writeOutput(
  file: FileArgument,
  bytes: Uint8Array,
  inputs: Inputs,
): Promise<void> {
  if (file.path === STANDARD_STREAM) {
    writeStandardOutput(file, bytes);
    return;
  }
  const isSecret = await mayHoldSecret(file.path);
  writing(file, () => {
    const existing = statSync(file.path, { throwIfNoEntry: false });
    if (!existing) return replaceFile(file.path, bytes);
    if (!existing.isFile()) return writeFileSync(file.path, bytes);

    const input = inputs.sameFileAs(existing);
    if (input)
      throw new Failure("usage", `${file} would overwrite ${input}`, "choose another path");
    if (isSecret) {
      const cause = `${file} would overwrite a file that may be a secret key`;
      throw new Failure("usage", cause, "choose another path, or remove that file first");
    }
    // A rename would get past the file's own permissions.
    if ((existing.mode & 0o222) === 0) {
      throw new Failure("unwritable", `${file} is write-protected`, "choose another path");
    }
    return replaceFile(realpathSync(file.path), bytes, existing.mode & 0o777);
  });
}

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
