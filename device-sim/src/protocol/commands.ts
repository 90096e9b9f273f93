/** The requests and replies that take more than a line. */

import { type BytesOrText, type Field, type FieldName, field, fieldsOf } from "./body.js";
import { integer, type Reader } from "./bytes.js";
import { FIELDS, LISTS, nameOf, OK } from "./constants.js";
import type { DaaProvisionOptions, DaaSignOptions } from "./daa-types.js";
import { refusalOf, statusOf } from "./errors.js";
import type { Result } from "./exchange.js";
import type { DeviceVerdict, ProvisionOptions, Signed } from "./types.js";

const LARGEST_WORD = 2 ** 32 - 1;
const PRESENT = new Uint8Array(0);

export const readTicks = (reply: Reader) => reply.integer(8);

/** Throws the device's refusal, which is about `input` if the library refused. */
export function replyOf({ code, reply }: Result, input?: string): Reader {
  if (code === OK) return reply;
  throw refusalOf(code, statusOf(code) && input);
}

function wordField(name: FieldName, value: number): Field {
  if (!Number.isInteger(value) || value < 0 || value > LARGEST_WORD) {
    throw new TypeError(`${name} must be an integer from 0 to ${LARGEST_WORD}`);
  }
  return [name, integer(value, 4)];
}

function isOn(name: string, value: unknown = false): boolean {
  if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false`);
  return value;
}

const flagField = (name: FieldName, value: unknown): Field[] =>
  isOn(name, value) ? [[name, PRESENT]] : [];

function policyFields(basenames: ProvisionOptions["basenames"] = [], eraseKey?: boolean): Field[] {
  if (basenames !== "any" && !Array.isArray(basenames)) {
    throw new TypeError('basenames must be an array, or "any"');
  }
  const allowed =
    basenames === "any"
      ? flagField("anyBasename", true)
      : basenames.map((basename) => field("basename", basename));
  return [...allowed, ...flagField("keepKey", !isOn("eraseKey", eraseKey))];
}

export function provisionFields(options: ProvisionOptions): Field[] {
  const { basenames, floor = 0, eraseKey, ...files } = options;
  if (files.precomputation && !files.key) throw new TypeError("precomputation needs its key");
  return [
    ...fieldsOf(files, ["ca", "group", "seed"], ["key", "precomputation"]),
    wordField("floor", floor),
    ...policyFields(basenames, eraseKey),
  ];
}

export function daaProvisionFields(options: DaaProvisionOptions): Field[] {
  const { basenames, eraseKey, signerOnly, counter, allowRaw, keepSeed, ...files } = options;
  const isSigner = isOn("signerOnly", signerOnly);
  if (isSigner && files.ca) throw new TypeError("a signer takes no ca: give it to the host");
  if (files.credential && !files.key) throw new TypeError("credential needs its key");
  if (files.key && (files.issuerName !== undefined || counter !== undefined || keepSeed)) {
    throw new TypeError("a key is not derived, so it takes no issuerName, counter or keepSeed");
  }
  if (!isSigner && !files.ca) throw new TypeError("a whole member needs a ca");
  if (!files.key && files.issuerName === undefined) throw new TypeError("give issuerName or key");
  return [
    ...fieldsOf(files, ["group", "seed"], ["ca", "issuerName", "key", "credential"]),
    ...(files.key ? [] : [wordField("counter", counter ?? 0)]),
    ...flagField("allowRaw", allowRaw),
    ...flagField("keepSeed", keepSeed),
    ...policyFields(basenames, eraseKey),
  ];
}

export function daaMessageFields(message: BytesOrText, options: DaaSignOptions): Field[] {
  const { nonce, raw, ...rest } = options;
  return [
    field("message", message),
    ...fieldsOf(rest, [], ["basename"]),
    ...(nonce === undefined ? [] : [field("verifierNonce", nonce)]),
    ...flagField("raw", raw),
  ];
}

/** Undefined if part of the signature was lost. */
export function readSigned(result: Result): Signed | undefined {
  const reply = replyOf(result);
  const ticks = readTicks(reply);
  const size = reply.integer(4);
  const signature = result.output;
  return signature?.length === size ? { signature, ticks, presigned: reply.flag() } : undefined;
}

/** As in the SDK, a group or list that does not load is an error, not a verdict. */
export function readVerdict({ code, reply }: Result): DeviceVerdict {
  const status = statusOf(code);
  if (!status || status === "refused" || (status === "valid" && code !== OK)) throw refusalOf(code);
  const ticks = readTicks(reply);
  const checkedLists = reply.set(LISTS, 4);
  const entry = reply.integer(4);
  const tagAtFault = reply.integer(1);
  if (tagAtFault !== 0) throw refusalOf(code, nameOf(FIELDS, tagAtFault));
  const verdict: DeviceVerdict = { status, result: code, checkedLists, ticks };
  if (status.startsWith("revoked-")) verdict.entry = entry;
  return verdict;
}
