import { toHex } from "@anonattest/api";

const TIME_DIGITS = 12;
const RANDOM_BYTES = 16;
const ID = new RegExp(`^[0-9a-f]{${TIME_DIGITS + 2 * RANDOM_BYTES}}$`);

export const randomBytes = (size: number) => crypto.getRandomValues(new Uint8Array(size));

/** Sorts before every id of that millisecond, and after every earlier one. */
export const idPrefix = (time: number) => time.toString(16).padStart(TIME_DIGITS, "0");

/** A time and 128 random bits. New rows then go to the end of an index, which keeps commits small. */
export const newId = (time: number) => idPrefix(time) + toHex(randomBytes(RANDOM_BYTES));

/** Undefined if the text is not an id. */
export function timeOfId(id: string): number | undefined {
  return ID.test(id) ? Number.parseInt(id.slice(0, TIME_DIGITS), 16) : undefined;
}

export const isoTime = (time: number) => new Date(time).toISOString();
