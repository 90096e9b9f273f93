/** The kinds of field that operations share. */

import * as z from "zod";
import { API_LIMITS } from "./basics/limits.js";
import { fromBase64, toBase64 } from "./encoding.js";

const LONG_BYTES = 4096;
const encoded = new WeakMap<Uint8Array, string>();

/** Every challenge carries the same SigRL. An array must not change once it has been encoded. */
function toBase64Once(bytes: Uint8Array): string {
  if (bytes.length < LONG_BYTES) return toBase64(bytes);
  const text = encoded.get(bytes) ?? toBase64(bytes);
  encoded.set(bytes, text);
  return text;
}

/** Bytes in a program, and base64 in JSON. */
export function bytes(description: string, most = Number.POSITIVE_INFINITY, least = 0) {
  const decoded = z
    .custom<Uint8Array>((value) => value instanceof Uint8Array)
    .refine(({ length }) => length <= most, `has more than ${most} bytes`)
    .refine(({ length }) => length >= least, "is empty");
  return z
    .codec(z.string(), decoded, {
      encode: toBase64Once,
      decode(value, { issues }) {
        try {
          return fromBase64(value);
        } catch {
          issues.push({ code: "custom", message: "is not base64", input: undefined });
          return z.NEVER;
        }
      },
    })
    .meta({ description, contentEncoding: "base64" });
}

/** One line that every database stores, and every terminal shows, as it is. */
export function line(description: string, most: number = API_LIMITS.label) {
  return z
    .string()
    .min(1, "is empty")
    .max(most, `has more than ${most} characters`)
    .refine(
      (text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text),
      "has a line break, a control character or broken Unicode",
    )
    .describe(description);
}

export function hex(description: string, byteCount: number) {
  const digits = 2 * byteCount;
  return z
    .string()
    .regex(new RegExp(`^[0-9a-fA-F]{${digits}}$`), `is not ${digits} hex digits`)
    .toLowerCase()
    .describe(description);
}

export function count(description: string, least: number, most: number) {
  const error = `is not a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, error).max(most, error).describe(description);
}

export const text = (description: string) => z.string().describe(description);
export const integer = (description: string) => z.int().describe(description);
export const time = (description: string) => z.string().meta({ description, format: "date-time" });

/** A time in a query. One with no offset would mean something else on each machine. */
export const givenTime = (description: string) =>
  z
    .union([z.iso.datetime({ offset: true }), z.iso.date()], {
      error: "is not a time such as 2030-01-31T12:00:00Z, or a day such as 2030-01-31",
    })
    .describe(description);

export const groupName = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/,
    "must have 1 to 64 of A-Z, a-z, 0-9, dot, dash and underscore, and begin with a letter or digit",
  )
  .describe("The group's name");

export const reason = line("Why, for the audit log", API_LIMITS.reason).optional();
export const warnings = z.array(z.string()).describe("Sentences that the operator should read");

/** The query of an operation that lists. */
export const paging = {
  limit: z.coerce
    .number<number>()
    .pipe(count("The most items in a page: 100 by default", 1, API_LIMITS.page))
    .optional(),
  cursor: line("The `next` of the page before").optional(),
};

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    next: text("The `cursor` of the next page. The last page has none").optional(),
  });
}

export interface Page<Item> {
  items: Item[];
  next?: string | undefined;
}
