/** From a file as someone holds it to its exact bytes. */

import { CA_SECRET_BYTES } from "../constants/shared.js";
import { AnonattestError } from "../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkLimit,
  checkOptions,
  excessError,
  toChoice,
  viewOf,
  viewOfText,
} from "../inputs.js";
import { LIMITS, limitOf, textLimitOf } from "../limits.js";
import type { Reason } from "../results.js";
import { copyOf } from "../secret.js";
import { explainDamage, explainUnmarkedUtf16 } from "./damage.js";
import { curveInHeader } from "./header.js";
import { type FileKind, KINDS, nameOf, type Scheme } from "./kinds.js";
import { matchesOf } from "./layouts.js";
import { Evidence, type Match } from "./match.js";
import { explainOtherKind, isOfKind, type Wording } from "./mismatch.js";
import { parseBase64 } from "./text/base64.js";
import {
  CR,
  describeFault,
  isPlainText,
  LF,
  mayBeText,
  withCharacters,
  withoutBom,
} from "./text/characters.js";
import { parse, readText, type TextForm } from "./text/forms.js";
import { parseHex } from "./text/hex.js";

export interface DecodeOptions {
  /** What the file should be. It sets the limit, and a file of another kind is refused by name. */
  kind?: FileKind | undefined;
}

/** New forms may be added. */
export type FileForm = "raw" | TextForm;

/** @internal */
export interface Decoded {
  readonly form: FileForm;
  /** A new array, which the receiver wipes. */
  readonly bytes: Uint8Array;
}

const TEXT_HINT = "copy it again, whole and with nothing around it; `xxd -p FILE` writes plain hex";

/** What the core says of bytes that are no file of this kind. Any other kind gets "file-size". */
const MISFIT_REASONS: Partial<Record<FileKind, Reason>> = {
  ca: "ca-certificate",
  signature: "signature-size",
  key: "key-size",
  issuerKey: "key-size",
  credential: "key-size",
  secret: "key-size",
  joinRequest: "join-size",
  joinHello: "join-size",
  joinChallenge: "join-size",
  joinResponse: "join-size",
};

/** The kinds that may be 32 bytes of which each is free, and so could happen to read as text. */
const SCALAR_KINDS: Record<Scheme, readonly FileKind[]> = {
  epid2: ["secret"],
  daa: ["secret", "key", "privRl"],
};

/** DAA's bare lists have no header. */
const mayBeEmpty = (kind: FileKind | undefined, own: Scheme): boolean =>
  own === "daa" && (kind === "privRl" || kind === "verifierRl");

function refusal(kind: FileKind | undefined, wording: Wording): AnonattestError {
  const reason = (kind && MISFIT_REASONS[kind]) ?? "file-size";
  return new AnonattestError(reason, { input: kind ?? "file", ...wording });
}

/** A file that may be a list, or that holds any number of records, has the limit of a PrivRL. */
function byteLimitOf(kind: FileKind | undefined): number {
  return kind === undefined || /^bulk|RevocationRequest$/.test(kind)
    ? LIMITS.privRl
    : limitOf(kind);
}

function kindIn(options: DecodeOptions, caller: string): FileKind | undefined {
  checkOptions(options, caller, ["kind"]);
  if (options.kind === undefined) return undefined;
  return toChoice(options.kind, "kind", Object.keys(KINDS) as FileKind[]);
}

function sizeLimitOf(start: Uint8Array, kind: FileKind | undefined): number {
  return mayBeText(start) ? textLimitOf(byteLimitOf(kind)) : byteLimitOf(kind);
}

/** The file itself, and then the file without what an editor or `echo` may have added. */
function* trimmings(file: Uint8Array): Generator<Uint8Array> {
  const bare = withoutBom(file);
  // A header after the BOM settles it, though the whole may have the size of a file of FP256BN.
  const isSettled = bare === file || curveInHeader(bare) !== "fp256bn";
  for (const rest of isSettled ? [bare] : [file, bare]) {
    yield rest;
    if (rest.at(-1) !== LF) continue;
    yield rest.subarray(0, -1);
    if (rest.at(-2) === CR) yield rest.subarray(0, -2);
  }
}

/** The part of a raw file that has the size of a known kind, preferring the expected one. */
function trimRaw(
  file: Uint8Array,
  kind: FileKind | undefined,
  own: Scheme,
): Uint8Array | undefined {
  const fitting: { bytes: Uint8Array; match: Match }[] = [];
  for (const bytes of trimmings(file)) {
    const matches = matchesOf(bytes, own).filter(({ evidence }) => evidence >= Evidence.size);
    if (kind && matches.some((match) => isOfKind(match, kind, own))) return bytes;
    if (matches[0]) fitting.push({ bytes, match: matches[0] });
  }
  const stated = fitting.find(({ match }) => match.evidence === Evidence.structure);
  const [one, other] = fitting;
  if (stated || !one || !other) return (stated ?? one)?.bytes;
  throw refusal(kind, {
    explanation: `this is either ${nameOf(one.match.kind)}, or ${nameOf(other.match.kind)} to which a line end or BOM was added`,
    hint: "remove what was added, or say which kind of file it is",
  });
}

function decodeBytes(file: Uint8Array, kind: FileKind | undefined, own: Scheme): Decoded {
  const limit = byteLimitOf(kind);
  const input = kind ?? "file";
  checkLimit(file.length, input, sizeLimitOf(file, kind));
  if (mayBeEmpty(kind, own) && [...trimmings(file)].some(({ length }) => length === 0)) {
    return { form: "raw", bytes: new Uint8Array() };
  }
  const text = mayBeText(file)
    ? withCharacters(file, (all) => readText(all, limit, own))
    : undefined;
  if (text === "too-large") {
    throw excessError(input, limit, "decoded input");
  }
  const mayBeSecret =
    file.length === CA_SECRET_BYTES && SCALAR_KINDS[own].includes(kind ?? "secret");
  if (text && "bytes" in text) {
    const isStated = matchesOf(text.bytes, own)[0]?.evidence === Evidence.structure;
    if (!mayBeSecret || (isStated && !kind)) return text;
    text.bytes.fill(0);
  }

  const unmarked = mayBeSecret ? undefined : explainUnmarkedUtf16(file);
  if (unmarked) throw refusal(kind, unmarked);
  const raw = isPlainText(file) && !mayBeSecret ? undefined : trimRaw(file, kind, own);
  if (raw && !explainOtherKind(raw, kind, own)) return { form: "raw", bytes: copyOf(raw) };
  if (!raw && text && "fault" in text)
    throw refusal(kind, { explanation: text.fault, hint: text.hint ?? TEXT_HINT });
  const damage = explainDamage(file, own);
  if (damage) throw refusal(kind, damage);
  return { form: "raw", bytes: copyOf(raw ?? file) };
}

/** Lends `use` the bytes of a file or string, after refusing a string that is too long to encode. */
function withBytes<T>(
  value: unknown,
  input: string,
  limit: number,
  use: (bytes: Uint8Array) => T,
): T {
  if (typeof value === "string") checkLimit(value.length, input, limit);
  const bytes = viewOfText(value, input);
  try {
    return use(bytes);
  } finally {
    if (typeof value === "string") bytes.fill(0);
  }
}

/** @internal */
export function decodeAnyForm(file: unknown, own: Scheme, kind?: FileKind): Decoded {
  const limit = textLimitOf(byteLimitOf(kind));
  return withBytes(file, kind ?? "file", limit, (bytes) => decodeBytes(bytes, kind, own));
}

/** @internal `decodeFile`, for a reader of one scheme. */
export function decodeFileOf(own: Scheme, file: BytesOrText, options: DecodeOptions): Uint8Array {
  const kind = kindIn(options, "decodeFile");
  const { bytes } = decodeAnyForm(file, own, kind);
  const otherKind = kind && explainOtherKind(bytes, kind, own);
  if (!otherKind) return bytes;
  bytes.fill(0);
  throw refusal(kind, otherKind);
}

/**
 * The most bytes that `decodeFile` takes of a file that begins with `start`, so that a reader can
 * stop early. Its first kilobyte tells text, which may be larger, from raw bytes.
 *
 * @example
 * if (upload.size > maxFileSize(await upload.slice(0, 1024).bytes(), { kind: "sigRl" })) refuse();
 */
export function maxFileSize(start: Bytes, options: DecodeOptions = {}): number {
  return sizeLimitOf(viewOf(start, "start"), kindIn(options, "maxFileSize"));
}

/**
 * Returns the bytes of a message or basename that is known to be in this form. Nothing is guessed.
 *
 * @example
 * const message = decodeText("68:65:6c:6c:6f", "hex");
 */
export function decodeText(text: string, form: "hex" | "base64"): Uint8Array {
  if (typeof text !== "string") throw new TypeError("text must be a string");
  const parser = toChoice(form, "form", ["hex", "base64"]) === "hex" ? parseHex : parseBase64;
  return withBytes(text, "text", textLimitOf(LIMITS.message), (characters) => {
    const result = parse(parser, characters, LIMITS.message);
    if (result instanceof Uint8Array) return result;
    if (result === "too-large") throw new AnonattestError(result, { input: "text" });
    throw new AnonattestError("file-size", {
      input: "text",
      explanation: `this is not ${form}: ${describeFault(characters, result)}`,
      hint: `give the whole value in ${form}, and nothing else`,
    });
  });
}
