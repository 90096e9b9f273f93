import {
  closeSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { type FileKind, type FileReport, inspectFile, maxFileSize } from "@anonattest/sdk/epid";
import { Failure, systemCause } from "./failure.js";
import { type FileArgument, type Inputs, STANDARD_STREAM } from "./inputs.js";
import { readBounded } from "./read-bounded.js";

/** Those of a CA key, an issuer key, a compressed key and a member key. No output has one. */
const SECRET_FILE_SIZES = [32, 48, 80, 144];
const STDOUT = 1;
const STDERR = 2;
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;

function writing(file: FileArgument, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const hint = "check that its folder exists, is writable and has room";
    throw new Failure("unwritable", `cannot write ${file}: ${systemCause(error)}`, hint);
  }
}

/** Not `join`, whose shortening of ".." is wrong after a linked folder. */
const beside = (path: string, name: string) => `${dirname(path)}${sep}${name}`;

/** Where a chain of links ends, whether or not a file is there. The chain must not be a loop. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : beside(path, target));
}

/** A failure part of the way leaves the old file as it was. */
function replaceFile(path: string, bytes: Uint8Array, mode = 0o666): void {
  const temporary = beside(path, `.anonattest-${process.pid}-${Date.now()}.tmp`);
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

/** Undefined also for a path that cannot be reached: writing reports what is wrong with it. */
export function statsOf({ path }: FileArgument): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function isOpenAs(descriptor: number, { dev, ino }: Stats): boolean {
  const open = fstatSync(descriptor);
  return open.dev === dev && open.ino === ino;
}

/** Under any name, such as /dev/stdout. A sink such as /dev/null may be shared, and is not. */
export function isStandardOutput(file: FileArgument): boolean {
  if (file.path === STANDARD_STREAM) return true;
  const stats = statsOf(file);
  if (!stats || (stats.isCharacterDevice() && !process.stdout.isTTY)) return false;
  return isOpenAs(STDOUT, stats);
}

/** The descriptor behind /dev/stderr or /dev/fd/3, whose file the shell may be appending to. */
function redirectionOf({ path }: FileArgument, stats: Stats): number | undefined {
  const descriptor = Number(DESCRIPTOR_PATH.exec(path)?.[1] ?? STDERR);
  return isOpenAs(descriptor, stats) ? descriptor : undefined;
}

/** Undefined if the file cannot be read, or is larger than any kind. */
async function inspectTarget(path: string, stats: Stats): Promise<FileReport | undefined> {
  let descriptor: number | undefined;
  let contents: Uint8Array | number;
  try {
    descriptor = openSync(path, "r");
    contents = readBounded(descriptor, stats, maxFileSize);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  if (typeof contents === "number") return undefined;
  return inspectFile(contents).finally(() => contents.fill(0));
}

/** Names what a file of this kind must not replace, if the target is that. */
function describeLoss(kind: FileKind, size: number, target?: FileReport): string | undefined {
  if (SECRET_FILE_SIZES.includes(size) || target?.secret) return "a file that may be a secret key";
  if (!target || target.kind === "unknown") return undefined;
  if (target.kind === kind || target.alternatives?.includes(kind)) return undefined;
  // A bare group has no header: one that does not load is any file that happens to have its size.
  const isCoincidence = target.kind === "group" && target.signed === false && target.problem;
  return isCoincidence ? undefined : target.name;
}

/** Writes public data. It replaces an older file, but never an input or a file of another kind. */
export async function writeOutput(
  file: FileArgument,
  kind: FileKind,
  bytes: Uint8Array,
  inputs: Inputs,
): Promise<void> {
  if (isStandardOutput(file)) {
    writeStandardOutput(file, bytes);
    return;
  }
  const stats = statsOf(file);
  const target = stats?.isFile() ? await inspectTarget(file.path, stats) : undefined;
  writing(file, () => {
    const existing = statSync(file.path, { throwIfNoEntry: false });
    if (!existing) return replaceFile(followLinks(file.path), bytes);
    if (!existing.isFile()) return writeFileSync(file.path, bytes);

    const input = inputs.sameFileAs(existing);
    if (input)
      throw new Failure("usage", `${file} would overwrite ${input}`, "choose another path");
    const descriptor = redirectionOf(file, existing);
    if (descriptor !== undefined) return writeFileSync(descriptor, bytes);
    const loss = describeLoss(kind, existing.size, target);
    if (loss) {
      const hint = "choose another path, or remove that file first";
      throw new Failure("usage", `${file} would overwrite ${loss}`, hint);
    }
    // A rename would get past the file's own permissions.
    if ((existing.mode & 0o222) === 0) {
      throw new Failure("unwritable", `${file} is write-protected`, "choose another path");
    }
    return replaceFile(followLinks(file.path), bytes, existing.mode & 0o777);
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
