import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { type FileKind, maxFileSize } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import { isAssembled } from "../formats/eta-program.js";
import { flashVersionOf } from "../formats/flash.js";
import { MARK_BYTES, nameOperatorFile } from "../formats/operator-files.js";
import { type FileArgument, STANDARD_STREAM, statsOf } from "./argument.js";
import { identifyFile } from "./identify.js";
import type { Inputs } from "./inputs.js";
import { readBounded } from "./read-bounded.js";
import { followLinks, temporaryBeside, unwritable } from "./writing.js";

type OutputKind = FileKind | "etaProgram";

/** Those of a CA key, an issuer key, a compressed key and a member key. */
const SECRET_FILE_SIZES = [32, 48, 80, 144];
/** A credential is half of a member key, and a host's state holds one. */
const PRIVATE_KINDS: readonly OutputKind[] = ["credential", "hostState"];
const STDOUT = 1;
const STDERR = 2;
const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/;

/** A failure part of the way leaves the old file as it was. */
function replaceFile(path: string, bytes: Uint8Array, mode: number): void {
  const temporary = temporaryBeside(path);
  try {
    writeFileSync(temporary, bytes, { flag: "wx", mode });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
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

/** Undefined if the file cannot be read. */
function reading<Result>(path: string, read: (descriptor: number) => Result): Result | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return read(descriptor);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Undefined if the file cannot be read, or is larger than any kind. */
function readTarget(path: string, stats: Stats): Uint8Array | undefined {
  const contents = reading(path, (descriptor) => readBounded(descriptor, stats, maxFileSize));
  return typeof contents === "number" ? undefined : contents;
}

function describeOperatorFile(path: string): string | undefined {
  const start = Buffer.alloc(MARK_BYTES);
  reading(path, (descriptor) => readSync(descriptor, start));
  const name = nameOperatorFile(start);
  start.fill(0);
  return name;
}

/** A source has no mark to know it by, so a program replaces only another. */
function describeLossToProgram(path: string, stats: Stats): string | undefined {
  const contents = readTarget(path, stats);
  const isReplaceable = stats.size === 0 || (contents && isAssembled(contents));
  contents?.fill(0);
  return isReplaceable ? undefined : "a file that eta assemble did not write";
}

/** Names what a file of this kind must not replace, if the target is that. */
async function describeLoss(
  kind: OutputKind,
  path: string,
  stats: Stats,
  { scheme }: Inputs,
): Promise<string | undefined> {
  if (kind === "etaProgram") return describeLossToProgram(path, stats);
  const secret = "a file that may be a secret key";
  if (SECRET_FILE_SIZES.includes(stats.size)) return secret;
  const contents = readTarget(path, stats);
  if (!contents) return undefined;
  const isFlash = flashVersionOf(contents) !== undefined;
  const schemes = scheme.name === "daa" ? "either" : "marked";
  const target = await identifyFile(contents, schemes).finally(() => contents.fill(0));
  if (isFlash) return "a simulated device's flash";
  if (target.secret) return secret;
  if (target.kind === "unknown") return undefined;
  if (target.kind === kind || target.alternatives?.includes(kind)) return undefined;
  // A bare group has no header: one that does not load is any file that happens to have its size.
  const isCoincidence = target.kind === "group" && target.signed === false && target.problem;
  return isCoincidence ? undefined : target.name;
}

type Writer = (bytes: Uint8Array) => void;

function replacerOf(file: FileArgument, mode: number): Writer {
  const path = followLinks(file.path);
  accessSync(dirname(path), constants.W_OK);
  return (bytes) => replaceFile(path, bytes, mode);
}

async function writerOf(file: FileArgument, kind: OutputKind, inputs: Inputs): Promise<Writer> {
  if (isStandardOutput(file)) {
    if (!process.stdout.isTTY) return (bytes) => process.stdout.write(bytes);
    const hint = "name a file, or use a pipe";
    throw new Failure("usage", `${file} would write binary data to a terminal`, hint);
  }
  const allowedMode = PRIVATE_KINDS.includes(kind) ? 0o600 : 0o777;
  const existing = statSync(file.path, { throwIfNoEntry: false });
  if (!existing) return replacerOf(file, 0o666 & allowedMode);
  if (existing.isDirectory()) {
    throw new Failure("unwritable", `cannot write ${file}: it is a directory`, "name a file");
  }
  if (!existing.isFile()) return (bytes) => writeFileSync(file.path, bytes);

  const input = inputs.sameFileAs(existing);
  if (input) throw new Failure("usage", `${file} would overwrite ${input}`, "choose another path");
  const descriptor = redirectionOf(file, existing);
  if (descriptor !== undefined) return (bytes) => writeFileSync(descriptor, bytes);
  const loss =
    describeOperatorFile(file.path) ?? (await describeLoss(kind, file.path, existing, inputs));
  if (loss) {
    const hint = "choose another path, or remove that file first";
    throw new Failure("usage", `${file} would overwrite ${loss}`, hint);
  }
  // A rename would get past the file's own permissions.
  if ((existing.mode & 0o222) === 0) {
    throw new Failure("unwritable", `${file} is write-protected`, "choose another path");
  }
  return replacerOf(file, existing.mode & allowedMode);
}

/** Throws what `writeOutput` would refuse, so that a slow command fails before it does its work. */
export async function checkOutput(
  file: FileArgument,
  kind: OutputKind,
  inputs: Inputs,
): Promise<void> {
  await writerOf(file, kind, inputs).catch((error) => {
    throw unwritable(file, error);
  });
}

/** It replaces an older file, but never an input, a secret or a file of another kind. */
export async function writeOutput(
  file: FileArgument,
  kind: OutputKind,
  bytes: Uint8Array,
  inputs: Inputs,
): Promise<void> {
  try {
    (await writerOf(file, kind, inputs))(bytes);
  } catch (error) {
    throw unwritable(file, error);
  }
}

/** Standard output, unless --out has taken it. */
export function reportStreamBeside(out: FileArgument | undefined): NodeJS.WriteStream {
  return out && isStandardOutput(out) ? process.stderr : process.stdout;
}
