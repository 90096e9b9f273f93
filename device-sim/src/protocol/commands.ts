/** The requests and replies that take more than a line. */

import { type Field, field, fieldsOf } from "./body.js";
import { integer, type Reader } from "./bytes.js";
import { FIELDS, LISTS, nameOf, OK } from "./constants.js";
import { refusalOf, statusOf } from "./errors.js";
import type { Result } from "./exchange.js";
import type { DeviceVerdict, ProvisionOptions, Signed } from "./types.js";

const LARGEST_VERSION = 2 ** 32 - 1;
const PRESENT = new Uint8Array(0);

export const readTicks = (reply: Reader) => reply.integer(8);

/** Throws the device's refusal, which is about `input` if the library refused. */
export function replyOf({ code, reply }: Result, input?: string): Reader {
  if (code === OK) return reply;
  throw refusalOf(code, statusOf(code) && input);
}

export function provisionFields(options: ProvisionOptions): Field[] {
  const { basenames = [], floor = 0, eraseKey = false, ...files } = options;
  if (basenames !== "any" && !Array.isArray(basenames)) {
    throw new TypeError('basenames must be an array, or "any"');
  }
  if (!Number.isInteger(floor) || floor < 0 || floor > LARGEST_VERSION) {
    throw new TypeError(`floor must be an integer from 0 to ${LARGEST_VERSION}`);
  }
  if (typeof eraseKey !== "boolean") throw new TypeError("eraseKey must be true or false");
  if (files.precomputation && !files.key) throw new TypeError("precomputation needs its key");

  const fields = fieldsOf(files, ["ca", "group", "seed"], ["key", "precomputation"]);
  fields.push(["floor", integer(floor, 4)]);
  if (basenames === "any") fields.push(["anyBasename", PRESENT]);
  else for (const basename of basenames) fields.push(field("basename", basename));
  if (!eraseKey) fields.push(["keepKey", PRESENT]);
  return fields;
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
