/** The master key: 32 random bytes, in hex or base64, from the environment or a file. */

import { randomBytes } from "node:crypto";
import { createReadStream, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { ApiError } from "@anonattest/api";
import { decodeFile } from "@anonattest/sdk/epid";
import { KEY_BYTES } from "../store/vault.js";
import { writeNewSecret } from "./files.js";

const LONGEST_FILE = 4096;
const BASE64_CHARACTERS = Math.ceil((8 * KEY_BYTES) / 6);
const HEX_DIGITS = "0123456789abcdef";

/** It wipes `contents`. A text of 32 characters is a password or half a key, never 32 bytes. */
function decode(contents: Uint8Array, source: string): Uint8Array {
  try {
    const isShortText =
      contents.length < BASE64_CHARACTERS && contents.every((byte) => byte < 0x80);
    const key = decodeFile(contents, { kind: "secret" });
    if (key.length === KEY_BYTES && !isShortText) return key;
  } catch {
    // The error below says all that it would.
  } finally {
    contents.fill(0);
  }
  throw new ApiError(
    "master-key",
    `${source} is not a master key, which is ${KEY_BYTES} random bytes in hex or base64`,
    "give the store's key; for a new store, openssl rand -hex 32 makes one",
  );
}

/** As a line of hex that was never a string, so that it can be wiped. */
function newKeyFile(): Uint8Array {
  const line = randomBytes(2 * KEY_BYTES + 1);
  for (const [index, byte] of line.entries()) line[index] = HEX_DIGITS.charCodeAt(byte & 0xf);
  return line.fill("\n", 2 * KEY_BYTES);
}

/** Of processes that race to make it, all read the first one's. */
function createKeyFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const contents = newKeyFile();
  try {
    writeNewSecret(path, contents);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    contents.fill(0);
  }
}

/** `variable` comes first. Only with `mayCreate` is a missing file made. */
export async function readMasterKey(
  variable: string | undefined,
  path: string,
  mayCreate: boolean,
): Promise<Uint8Array> {
  if (variable !== undefined) return decode(Buffer.from(variable), "ANONATTEST_MASTER_KEY");
  if (!existsSync(path)) {
    if (!mayCreate) {
      throw new ApiError(
        "master-key",
        `the master key is missing: there is no ${path}`,
        "put it back, set ANONATTEST_MASTER_KEY, or give --master-key-file; nothing was changed",
      );
    }
    createKeyFile(path);
  }
  return decode(await buffer(createReadStream(path, { end: LONGEST_FILE })), path);
}
