import { closeSync, fstatSync, openSync, type Stats } from "node:fs";
import { AnonattestError, LIMITS } from "@anonattest/sdk/epid";
import { Failure, showPath, systemCause } from "./failure.js";
import { readBounded } from "./read-bounded.js";

export const STANDARD_STREAM = "-";
const STDIN = 0;

/** A file that a flag names. */
export class FileArgument {
  readonly flag: string;
  readonly path: string;
  readonly isDefault: boolean;

  constructor(flag: string, path: string, isDefault = false) {
    this.flag = flag;
    this.path = path;
    this.isDefault = isDefault;
  }

  toString(): string {
    return `${this.flag} ${showPath(this.path)}`;
  }
}

/** A message or basename: the text of one flag, or the file of another. */
export type TextArgument = string | FileArgument;

/** The files that one command reads, under the names that the SDK gives them. */
export class Inputs {
  readonly #files: { name: string; file: FileArgument; stats: Stats }[] = [];

  get files(): FileArgument[] {
    return this.#files.map(({ file }) => file);
  }

  read(name: string, file: FileArgument): Uint8Array {
    const isStdin = file.path === STANDARD_STREAM;
    const rival = isStdin && this.files.find(({ path }) => path === STANDARD_STREAM);
    if (rival) {
      const cause = `${rival.flag} and ${file.flag} both read standard input`;
      throw new Failure("usage", cause, "give a file to one of them");
    }
    const limit = LIMITS[name as keyof typeof LIMITS] ?? LIMITS.other;
    let descriptor = STDIN;
    let bytes: Uint8Array | undefined;
    try {
      if (!isStdin) descriptor = openSync(file.path, "r");
      const stats = fstatSync(descriptor);
      this.#files.push({ name, file, stats });
      bytes = readBounded(descriptor, stats, limit);
    } catch (error) {
      const hint = file.isDefault
        ? `that is the default, and the file is required: name another with ${file.flag}`
        : "check the path and its permissions";
      throw new Failure("unreadable", `cannot read ${file}: ${systemCause(error)}`, hint);
    } finally {
      if (descriptor !== STDIN) closeSync(descriptor);
    }
    if (bytes) return bytes;
    const explanation = `the file is larger than the limit of ${limit} bytes`;
    throw new AnonattestError("too-large", { input: name, explanation });
  }

  readOptional(name: string, argument: FileArgument | undefined): Uint8Array | undefined {
    return argument && this.read(name, argument);
  }

  readText(name: string, argument: TextArgument): string | Uint8Array {
    return typeof argument === "string" ? argument : this.read(name, argument);
  }

  readOptionalText(
    name: string,
    argument: TextArgument | undefined,
  ): string | Uint8Array | undefined {
    return argument === undefined ? undefined : this.readText(name, argument);
  }

  /** The input that is this very file, under whichever path or link. */
  sameFileAs({ dev, ino }: Stats): FileArgument | undefined {
    return this.#files.find(({ stats }) => stats.dev === dev && stats.ino === ino)?.file;
  }

  fileAtFault(error: AnonattestError): FileArgument | undefined {
    return this.#files.findLast(({ name }) => name === error.input)?.file;
  }

  /** Restates an error of the SDK with the flag and file at fault. Others pass unchanged. */
  blame(error: unknown): unknown {
    if (!(error instanceof AnonattestError)) return error;
    const file = this.fileAtFault(error);
    return file ? new Failure(error.code, `${file}: ${error.explanation}`, error.hint) : error;
  }
}
