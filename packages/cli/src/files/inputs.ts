import { closeSync, createReadStream, fstatSync, openSync, type Stats } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { fromSavedText } from "@anonattest/api/basics";
import { AnonattestError, type FileKind, LIMITS, maxFileSize } from "@anonattest/sdk/epid";
import { Failure, systemCause } from "../failure.js";
import { chooseScheme, type DaaFlags } from "../schemes/choose.js";
import { daaScheme, loadDaa } from "../schemes/daa.js";
import { EPID } from "../schemes/epid.js";
import type { Scheme, SchemeName } from "../schemes/scheme.js";
import { FileArgument, STANDARD_STREAM, type TextArgument } from "./argument.js";
import { readBounded } from "./read-bounded.js";

const STDIN = 0;

interface Input {
  name: string;
  readonly file: FileArgument;
  readonly stats: Stats;
  /** Why its contents did not decode. */
  fault?: AnonattestError;
}

function unreadable(file: FileArgument, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const hint = file.isDefault
    ? `that is the default, and the file is required: name another with ${file.flag}`
    : "check the path and its permissions";
  return new Failure("unreadable", `cannot read ${file}: ${systemCause(error)}`, hint);
}

export interface InputStream {
  readonly chunks: AsyncIterable<Buffer>;
  readonly size: number | undefined;
  close(): void;
}

/** A pipe is read without blocking a thread, so that closing it does not wait for its writer. */
function readableOf(fd: number, stats: Stats): Readable {
  if (fd === STDIN) return process.stdin;
  return stats.isFIFO() ? new Socket({ fd, writable: false }) : createReadStream("", { fd });
}

/** The files that one command reads, under the names that the SDK gives them. */
export class Inputs {
  readonly #inputs: Input[] = [];
  #scheme = EPID;

  /** Whose files are read: that of `readGroup` or `useScheme`, or else EPID. */
  get scheme(): Scheme {
    return this.#scheme;
  }

  /** For a group that is not read from a file. */
  async useScheme(name: SchemeName): Promise<void> {
    this.#scheme = name === "daa" ? daaScheme(await loadDaa()) : EPID;
  }

  get files(): FileArgument[] {
    return this.#inputs.map(({ file }) => file);
  }

  /** The caller closes the descriptor, unless it is standard input. */
  #open(name: string, file: FileArgument): { descriptor: number; input: Input } {
    const isStdin = file.path === STANDARD_STREAM;
    const rival = isStdin && this.files.find(({ path }) => path === STANDARD_STREAM);
    if (rival) {
      const cause = `${rival.flag} and ${file.flag} both read standard input`;
      throw new Failure("usage", cause, "give a file to one of them");
    }
    try {
      const descriptor = isStdin ? STDIN : openSync(file.path, "r");
      const input = { name, file, stats: fstatSync(descriptor) };
      this.#inputs.push(input);
      return { descriptor, input };
    } catch (error) {
      throw unreadable(file, error);
    }
  }

  /** The contents as they are. `limitOf` sees the start of them, and may throw a Failure. */
  readExact(name: string, file: FileArgument, limitOf: (start: Uint8Array) => number): Uint8Array {
    const { descriptor, input } = this.#open(name, file);
    let contents: Uint8Array | number;
    try {
      contents = readBounded(descriptor, input.stats, limitOf);
    } catch (error) {
      throw unreadable(file, error);
    } finally {
      if (descriptor !== STDIN) closeSync(descriptor);
    }
    if (contents instanceof Uint8Array) return contents;
    const explanation = `the file is larger than the limit of ${contents} bytes`;
    throw new AnonattestError("too-large", { input: name, explanation });
  }

  /**
   * The bytes of a key, list, certificate or signature in any form. What does not decode is passed
   * on as it is, so that the SDK still decides which of several faults comes first. `name` is
   * what the SDK's errors call it.
   */
  read(kind: FileKind, file: FileArgument, name: string = kind): Uint8Array {
    return this.#decodeLast(kind, this.#readWhole(kind, file, name));
  }

  /**
   * The first of `kinds` that the file can be. Unlike `read`, it throws if there is none, so that
   * a secret in the wrong place is not sent to a server.
   */
  readOneOf<Kind extends FileKind>(
    kinds: readonly [Kind, ...Kind[]],
    file: FileArgument,
    name: string = kinds[0],
  ): { kind: Kind; bytes: Uint8Array } {
    const contents = this.readExact(name, file, (start) =>
      Math.max(...kinds.map((kind) => maxFileSize(start, { kind }))),
    );
    for (const kind of kinds) {
      const bytes = this.#decodeLast(kind, contents);
      if (bytes === contents) continue;
      delete this.#inputs.at(-1)?.fault;
      return { kind, bytes };
    }
    contents.fill(0);
    throw this.failureOf(file);
  }

  /** The group, which decides the scheme of every later `read`. */
  async readGroup(
    file: FileArgument,
    flags: DaaFlags,
    name = "group",
  ): Promise<{ scheme: Scheme; group: Uint8Array }> {
    const contents = this.#readWhole("group", file, name);
    this.#scheme = await chooseScheme(contents, flags);
    return { scheme: this.#scheme, group: this.#decodeLast("group", contents) };
  }

  #readWhole(kind: FileKind, file: FileArgument, name: string = kind): Uint8Array {
    return this.readExact(name, file, (start) => maxFileSize(start, { kind }));
  }

  #decodeLast(kind: FileKind, contents: Uint8Array): Uint8Array {
    try {
      const bytes = this.#scheme.decodeFile(contents, { kind });
      contents.fill(0);
      return bytes;
    } catch (error) {
      if (!(error instanceof AnonattestError)) throw error;
      (this.#inputs.at(-1) as Input).fault ??= error;
      return contents;
    }
  }

  readOptional(kind: FileKind, argument: FileArgument | undefined): Uint8Array | undefined {
    return argument && this.read(kind, argument);
  }

  /** Never decoded: any bytes may be meant as they are. */
  readText(name: "message" | "basename", argument: TextArgument): string | Uint8Array {
    if (!(argument instanceof FileArgument)) return argument;
    return this.readExact(name, argument, () => LIMITS[name]);
  }

  readOptionalText(
    name: "message" | "basename",
    argument: TextArgument | undefined,
  ): string | Uint8Array | undefined {
    return argument === undefined ? undefined : this.readText(name, argument);
  }

  /** A token or the like, as an editor or a shell saved it: without its BOM and outer spaces. */
  readLine(name: string, file: FileArgument, limit: number): string {
    return this.readSavedText(name, file, limit).trim();
  }

  /** The same with its spaces. */
  readSavedText(name: string, file: FileArgument, limit: number): string {
    const contents = this.readExact(name, file, () => limit);
    const text = fromSavedText(contents);
    contents.fill(0);
    return text;
  }

  /** Opens a file of any length. `size` is known for a regular file only. */
  stream(name: string, file: FileArgument): InputStream {
    const { descriptor, input } = this.#open(name, file);
    if (input.stats.isDirectory()) {
      throw new Failure("unreadable", `cannot read ${file}: it is a directory`, "name a file");
    }
    const source = readableOf(descriptor, input.stats);
    async function* chunks() {
      try {
        yield* source;
      } catch (error) {
        throw unreadable(file, error);
      }
    }
    const size = input.stats.isFile() ? input.stats.size : undefined;
    return { chunks: chunks(), size, close: () => source.destroy() };
  }

  /** The input that is this very file, under whichever path or link. */
  sameFileAs({ dev, ino }: Stats): FileArgument | undefined {
    return this.#inputs.find(({ stats }) => stats.dev === dev && stats.ino === ino)?.file;
  }

  /** Why a file that `read` passed on did not decode. */
  faultOf(argument: FileArgument | undefined): AnonattestError | undefined {
    return this.#inputs.find(({ file }) => file === argument)?.fault;
  }

  /** The same, with the flag and the file named. */
  failureOf(argument: FileArgument | undefined): Failure | undefined {
    const fault = this.faultOf(argument);
    return fault && new Failure(fault.code, `${argument}: ${fault.explanation}`, fault.hint);
  }

  /** For a file that goes to a device, and so meets no check of the SDK. */
  requireDecoded(argument: FileArgument | undefined): void {
    const fault = this.faultOf(argument);
    if (fault) throw fault;
  }

  /** For a file whose name in errors is known only once it has been read. */
  rename(argument: FileArgument, name: string): void {
    for (const input of this.#inputs) if (input.file === argument) input.name = name;
  }

  fileAtFault(error: { readonly input: string | undefined }): FileArgument | undefined {
    return this.#inputs.findLast(({ name }) => name === error.input)?.file;
  }

  /** An error of the SDK about a file that did not decode, in the words of that fault. */
  explain(error: AnonattestError): AnonattestError {
    const fault = this.faultOf(this.fileAtFault(error));
    if (!fault || error.reason === "list-unsupported") return error;
    if (error.code !== "malformed" || error.reason === "too-large") return fault;
    const { input, explanation, hint } = fault;
    return new AnonattestError(error.reason, { input, explanation, hint });
  }

  /** Restates an error of the SDK with the flag and file at fault. Others pass unchanged. */
  blame(error: unknown): unknown {
    if (!(error instanceof AnonattestError)) return error;
    const file = this.fileAtFault(error);
    const { code, explanation, hint } = this.explain(error);
    return file ? new Failure(code, `${file}: ${explanation}`, hint) : error;
  }
}
