/** One line of a batch. docs/cli.md defines the format, which may only ever be added to. */

import { AnonattestError, decodeText } from "@anonattest/sdk/epid";
import type { Evidence, Scheme } from "../schemes/scheme.js";
import { sourceOfMember } from "./json-source.js";

/** Room for a 64 MiB message in hex, and the largest signature in base64. */
export const LINE_LIMIT = 192 * 1024 * 1024;
/** A deeper id would make its result too deep for many parsers. */
const MAX_ID_DEPTH = 100;

export interface BadLine {
  readonly reason: string;
  readonly explanation: string;
  readonly hint: string;
}

/** `id` is JSON, ready to be echoed. */
export type Request = { readonly id?: string | undefined } & (
  | { readonly evidence: Evidence }
  | { readonly bad: BadLine }
);

/** What the flags have settled for every line. */
export interface LineRules {
  readonly scheme: Scheme;
  /** If there is one, a line may only repeat it. It is empty for raw messages. */
  readonly nonce: Uint8Array | undefined;
}

type Fields = readonly (readonly [name: string, value: unknown])[];

const SIGNATURE = /^(?:signature|sig)(?:hex|base64|base64url|b64)?$/;
const MESSAGE = /^(?:message|msg)(hex|base64|base64url|b64)?$/;
const NONCE = /^nonce(hex|base64|base64url|b64)?$/;
/** Ignoring one of these would skip a check that the line asks for. New fields come from here. */
const RESERVED =
  /^((basename|bsn|nonce)(hex|base64|base64url|b64|file)?|group|ca|(priv|sig|group|verifier)rl|raw|(message|msg|signature|sig)?encoding|(message|msg|signature|sig)file)$/;
const EXAMPLE = 'write each line as {"id": 1, "signature": "…", "message": "…"}';
const ONE_PER_LINE = "give each object one line of its own: jq -c '.[]' does so for an array";

const utf8 = new TextDecoder("utf-8", { fatal: true });

class LineError extends Error implements BadLine {
  readonly reason = "batch-line";
  readonly explanation: string;
  readonly hint: string;

  constructor(explanation: string, hint = EXAMPLE) {
    super(explanation);
    this.explanation = explanation;
    this.hint = hint;
  }
}

function textOf(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new LineError(
      "the line is not UTF-8",
      "save the file as UTF-8, and give binary messages as messageBase64",
    );
  }
}

/** Names are compared without case, "_" and "-". */
const plainName = (name: string) => name.toLowerCase().replace(/[_-]/g, "");

function fieldsOf(text: string): Fields {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (text.slice(0, 2).includes("\0") && text.slice(0, 2).includes("{")) {
      throw new LineError("the line is UTF-16 without a BOM", "save the file as UTF-8");
    }
    // The parser's own message would quote the line.
    const isOpening = text === "[" || text === "{";
    throw new LineError("the line is not JSON", isOpening ? ONE_PER_LINE : EXAMPLE);
  }
  if (Array.isArray(value)) {
    throw new LineError("the line is an array", ONE_PER_LINE);
  }
  if (typeof value !== "object" || value === null) throw new LineError("the line is not an object");
  return Object.entries(value).map(([name, field]) => [plainName(name), field]);
}

function idOf(text: string): string | undefined {
  const id = sourceOfMember(text, (name) => plainName(name) === "id");
  if (!id || id.depth <= MAX_ID_DEPTH) return id?.text;
  throw new LineError("the id is nested too deeply", "use a string or a number");
}

/** The one field that matches. As in most exports, null stands for an absent field. */
function single(fields: Fields, pattern: RegExp, what: string): [name: string, value: string] {
  const [field, another] = fields.filter(([name, value]) => pattern.test(name) && value !== null);
  if (!field) throw new LineError(`the line has no ${what}`);
  if (another) throw new LineError(`the line gives its ${what} twice`, "keep one of the fields");
  const [name, value] = field;
  if (typeof value === "string") return [name, value];
  throw new LineError(`the ${what} is not a string`, "put it in quotes");
}

function bytesOf(value: string, form: string, what: string): Uint8Array {
  try {
    return decodeText(value, form === "hex" ? "hex" : "base64");
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    throw new LineError(`${what}: ${error.explanation}`, error.hint);
  }
}

function messageOf(fields: Fields): string | Uint8Array {
  const [name, value] = single(fields, MESSAGE, "message");
  const form = MESSAGE.exec(name)?.[1];
  if (!form) {
    if (!/\p{Surrogate}/u.test(value)) return value;
    throw new LineError(
      "the message holds half a surrogate pair, which has no UTF-8",
      "give its exact bytes as messageBase64",
    );
  }
  return bytesOf(value, form, "message");
}

function nonceOf(fields: Fields, settled: Uint8Array | undefined): Uint8Array | undefined {
  if (!fields.some(([name, value]) => NONCE.test(name) && value !== null)) return settled;
  const [name, value] = single(fields, NONCE, "nonce");
  const nonce = bytesOf(value, NONCE.exec(name)?.[1] ?? "hex", "nonce");
  if (!settled || Buffer.compare(nonce, settled) === 0) return nonce;
  throw new LineError(
    "the line's nonce is not the one that the flags require",
    "leave out --nonce and --raw to take each line's own",
  );
}

function evidenceOf(fields: Fields, { scheme, nonce }: LineRules): Evidence {
  const isReserved = (name: string) =>
    RESERVED.test(name) && !(scheme.hasEnvelope && NONCE.test(name));
  const reserved = fields.find(([name, value]) => isReserved(name) && value !== null);
  if (reserved) {
    throw new LineError(
      `a line cannot set "${reserved[0]}"`,
      "remove or rename the field: the group, lists and basename are flags, and hold for every line",
    );
  }
  const [, signature] = single(fields, SIGNATURE, "signature");
  return {
    message: messageOf(fields),
    nonce: nonceOf(fields, nonce),
    signature: scheme.decodeFile(signature, { kind: "signature" }),
  };
}

/** Undefined for a blank line. */
export function parseRequest(bytes: Buffer | undefined, rules: LineRules): Request | undefined {
  if (!bytes) {
    const explanation = `the line is longer than the limit of ${LINE_LIMIT} bytes`;
    return {
      bad: { reason: "too-large", explanation, hint: "verify a long message with --msg-file" },
    };
  }
  let id: string | undefined;
  try {
    const text = textOf(bytes).trim();
    if (text === "") return undefined;
    const fields = fieldsOf(text);
    id = idOf(text);
    return { id, evidence: evidenceOf(fields, rules) };
  } catch (error) {
    if (error instanceof LineError || error instanceof AnonattestError) return { id, bad: error };
    throw error;
  }
}
