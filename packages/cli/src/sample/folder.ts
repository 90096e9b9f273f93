/** A sample's folder: a store like any other, and a file that marks it and holds its devices. */

import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { toUtf8 } from "@anonattest/api";
import { defaultFolder } from "@anonattest/authority/node";
import type { StateStore } from "@anonattest/client";
import * as z from "zod";
import { Failure } from "../failure.js";
import { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { withStateFile } from "../files/state-file.js";
import { writing } from "../files/writing.js";
import { showPath } from "../terminal/escaping.js";

const FILE = "sample.json";
const FORMAT = "anonattest-sample";
const VERSION = 1;
const MAX_BYTES = 1024 * 1024;

const DeviceRecord = z.object({
  group: z.string(),
  /** Its agent's, in that group. */
  state: z.string().optional(),
  /** Its mishap is never repeated, so what the user lifts stays lifted. */
  hadMishap: z.boolean().optional(),
  isRevoked: z.boolean().optional(),
});
export type DeviceRecord = z.output<typeof DeviceRecord>;

const Contents = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION).default(VERSION),
  /** Names the store. Absent until that is made. */
  caFingerprint: z.string().optional(),
  devices: z.record(z.string(), DeviceRecord),
});
type Contents = z.output<typeof Contents>;

const notASample = (folder: string, why: string) =>
  new Failure(
    "refused",
    `${showPath(folder)} is not a sample's folder: ${why}`,
    "give --data a new or empty folder",
  );

export class SampleFolder {
  readonly path: string;
  readonly #file: StateStore;
  readonly #contents: Contents;

  constructor(path: string, file: StateStore, contents: Contents) {
    this.path = path;
    this.#file = file;
    this.#contents = contents;
  }

  /** Call `save` after changing one. */
  get devices(): Record<string, DeviceRecord> {
    return this.#contents.devices;
  }

  async save(): Promise<void> {
    await this.#file.save(toUtf8(`${JSON.stringify(this.#contents)}\n`));
  }

  /** Throws if another store has taken the sample's place, as by a restore. */
  async claimStore(caFingerprint: string): Promise<void> {
    this.#contents.caFingerprint ??= caFingerprint;
    if (this.#contents.caFingerprint === caFingerprint) return this.save();
    throw notASample(this.path, "its store has been replaced by another");
  }
}

function parseContents(folder: string, bytes: Uint8Array): Contents {
  try {
    return Contents.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw notASample(
      folder,
      `its ${FILE} is damaged, or is a newer release's or another program's`,
    );
  }
}

/** Lends the folder to one process. Only one that is new or empty becomes a sample's. */
export async function withSampleFolder<Value>(
  given: string | undefined,
  inputs: Inputs,
  use: (folder: SampleFolder) => Promise<Value>,
): Promise<Value> {
  const path = resolve(given ?? `${defaultFolder()}-sample`);
  if (path === defaultFolder()) throw notASample(path, "it is the place of the default store");
  const file = new FileArgument("", join(path, FILE));
  let names: string[] = [];
  writing(new FileArgument("--data", path), () => {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    names = readdirSync(path).filter((name) => name !== `${FILE}.lock`);
  });
  if (names.length > 0 && !existsSync(file.path)) throw notASample(path, "it holds other files");
  const options = { maxBytes: MAX_BYTES, hint: "give --data a new or empty folder" };
  return withStateFile(file, options, inputs, async (store) => {
    const bytes = await store.load();
    if (!bytes && names.length > 0) throw notASample(path, `its ${FILE} is empty`);
    const contents: Contents = bytes
      ? parseContents(path, bytes)
      : { format: FORMAT, version: VERSION, devices: {} };
    const folder = new SampleFolder(path, store, contents);
    // Before the store is made, so that a first run which is cut short leaves a sample's folder.
    await folder.save();
    return use(folder);
  });
}
