/** What an agent or a follower keeps between runs. docs/client.md defines the formats. */

import { fromBase64, toJson, toUtf8 } from "@anonattest/api";
import * as z from "zod";
import { ClientError } from "./errors.js";

/** Holds one state, for one agent or follower at a time. Both methods may be asynchronous. */
export interface StateStore {
  /** Undefined only if nothing was ever saved. */
  load(): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  /**
   * Must replace the state whole or not at all, and end only once that would survive a power cut.
   * The bytes are wiped afterwards.
   */
  save(state: Uint8Array): void | Promise<void>;
}

export interface StoredFormat<State> {
  readonly format: string;
  readonly version: number;
  /** Such as "an agent's state". */
  readonly title: string;
  readonly fields: z.ZodType<State>;
}

export const storedBytes = z.base64().transform(fromBase64);

function fieldsOf(file: Uint8Array): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(file)));
  } catch {
    return {};
  }
}

export async function loadState<State>(
  store: StateStore,
  { format, version, title, fields }: StoredFormat<State>,
): Promise<State | undefined> {
  const file = await store.load();
  if (file === undefined) return undefined;
  const found = fieldsOf(file);
  const isOurs = found.format === format;
  if (isOurs && Number(found.version) > version) {
    const cause = `this is ${title} of version ${Number(found.version)}, from a newer release`;
    throw new ClientError("format-version", cause, "update anonattest");
  }
  const { data } = fields.safeParse(found);
  if (isOurs && found.version === version && data) return data;
  const cause = isOurs ? `this is ${title}, but it is damaged` : `this is not ${title}`;
  const hint = "give the right one, or begin afresh in a new place";
  throw new ClientError("state-damaged", cause, hint);
}

export async function saveState<State>(
  store: StateStore,
  { format, version }: StoredFormat<State>,
  state: State,
): Promise<void> {
  const file = toUtf8(`${toJson({ format, version, ...state })}\n`);
  try {
    await store.save(file);
  } finally {
    file.fill(0);
  }
}
