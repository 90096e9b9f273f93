/**
 * A backup is JSON Lines: a header, a line for each row, and an end. The end holds an HMAC, under
 * the store's key, of the SHA-256 of all earlier lines. It is the same for both databases.
 */

import { ApiError, fromBase64, toBase64, toUtf8 } from "@anonattest/api";
import { sha256 } from "@noble/hashes/sha2.js";
import { newerRelease } from "../store/migrate.js";
import { FORMAT } from "../store/migrations.js";
import type { Tables } from "../store/schema.js";
import { Vault } from "../store/vault.js";

const NAME = "anonattest-backup";
const VERSION = 1;

export interface BackupRow {
  table: keyof Tables;
  row: Record<string, unknown>;
}

function mapValues(row: object, convert: (value: unknown) => unknown) {
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, convert(value)]));
}

const encodeValue = (value: unknown) =>
  value instanceof Uint8Array ? { base64: toBase64(value) } : value;

const decodeValue = (value: unknown) =>
  typeof value === "object" && value !== null ? fromBase64(Object(value).base64) : value;

/** Text in pieces, each of whole lines. */
export async function* encodeBackup(
  vault: Vault,
  pages: AsyncIterable<BackupRow[]>,
): AsyncGenerator<Uint8Array> {
  const hash = sha256.create();
  const hashed = (lines: object[]) => {
    const bytes = toUtf8(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    hash.update(bytes);
    return bytes;
  };
  const createdAt = new Date().toISOString();
  const key = toBase64(vault.wrappedKey);
  yield hashed([{ format: NAME, version: VERSION, storeFormat: FORMAT, createdAt, key }]);
  for await (const page of pages) {
    yield hashed(page.map(({ table, row }) => ({ table, row: mapValues(row, encodeValue) })));
  }
  yield toUtf8(`${JSON.stringify({ end: toBase64(await vault.authenticate(hash.digest())) })}\n`);
}

const damaged = (what: string) =>
  new ApiError(
    "backup-damaged",
    `the backup ${what}`,
    "give a whole file from anonattest backup, unedited; nothing was changed",
    { input: "backup" },
  );

/** Runs a step of decoding, in which any failure means damage. */
function decoded<Value>(number: number, decode: () => Value): Value {
  try {
    return decode();
  } catch {
    throw damaged(number === 1 ? "is not one of anonattest's" : `is damaged in line ${number}`);
  }
}

function readHeader(line: string) {
  const header = decoded(1, () => Object(JSON.parse(line)));
  if (header.format !== NAME) throw damaged("is not one of anonattest's");
  if (header.version > VERSION || header.storeFormat > FORMAT) throw newerRelease("backup");
  return { key: decoded(1, () => fromBase64(header.key)), createdAt: String(header.createdAt) };
}

/** Gives each row to `take`, and throws at the end unless all were authentic. */
export async function decodeBackup(
  lines: AsyncIterable<string>,
  masterKey: () => Promise<CryptoKey>,
  take?: (row: BackupRow, size: number) => Promise<void>,
): Promise<{ createdAt: string; vault: Vault }> {
  const hash = sha256.create();
  let opened: { vault: Vault; createdAt: string } | undefined;
  let tag: Uint8Array | undefined;
  let number = 0;
  for await (const text of lines) {
    number++;
    // A BOM, other line ends and blank lines come from editors and transfers, and change nothing.
    const line = text.trim();
    if (line === "") continue;
    if (tag) throw damaged(`goes on after its end, in line ${number}`);
    if (!opened) {
      const { key, createdAt } = readHeader(line);
      opened = { vault: await Vault.unwrap(await masterKey(), key, "backup"), createdAt };
    } else if (line.startsWith('{"end":')) {
      tag = decoded(number, () => fromBase64(JSON.parse(line).end));
      continue;
    } else if (take) {
      const { table, row } = decoded(number, () => JSON.parse(line));
      await take({ table, row: decoded(number, () => mapValues(row, decodeValue)) }, line.length);
    }
    hash.update(toUtf8(`${line}\n`));
  }
  if (!opened) throw damaged("is empty");
  if (!tag) throw damaged("was cut short");
  if (!(await opened.vault.isAuthentic(hash.digest(), tag))) throw damaged("was changed");
  return opened;
}
