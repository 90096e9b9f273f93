/** The folder that `follow` keeps for `verify`. */

import { readFileSync, rmSync } from "node:fs";
import { areEqual, FILE_NAMES, type ListKind, type Snapshot } from "@anonattest/api";
import { Failure } from "../failure.js";
import { type FileArgument, statsOf, within } from "../files/argument.js";
import { publishFile, syncFolder } from "../files/durable.js";
import { identifyFile } from "../files/identify.js";
import { makeFolder, unwritable, writing } from "../files/writing.js";

type Field = keyof typeof FILE_NAMES;

/** The key comes last, so that nothing verifies before its lists are there. */
const FIELDS: Field[] = ["ca", "privRl", "sigRl", "groupRl", "verifierRl", "publicKey"];

export class ListFolder {
  readonly stateFile: FileArgument;
  readonly #folder: FileArgument;

  /** Files without a state would be replaced with nothing to say whose or how new they are. */
  constructor(folder: FileArgument) {
    this.#folder = folder;
    this.stateFile = within(folder, "follower.json");
    makeFolder(folder);
    const stranger = FIELDS.find((field) => statsOf(this.#fileOf(field)));
    if (!stranger || statsOf(this.stateFile)?.size) return;
    const cause = `${folder} has a ${FILE_NAMES[stranger]} that follow did not write`;
    throw new Failure("usage", cause, "name a new folder");
  }

  /** No file can say that a group is disabled, so its key is taken away. */
  async publish(snapshot: Snapshot): Promise<void> {
    const isUsable = snapshot.status === "active" || snapshot.status === "revoked";
    if (!isUsable) this.#removeKey();
    for (const field of FIELDS) {
      if (!isUsable && field === "publicKey") continue;
      await this.#replace(field, snapshot).catch((error) => {
        throw unwritable(this.#fileOf(field), error);
      });
    }
  }

  #fileOf(field: Field): FileArgument {
    return within(this.#folder, FILE_NAMES[field]);
  }

  #removeKey(): void {
    const file = this.#fileOf("publicKey");
    writing(file, () => {
      rmSync(file.path, { force: true });
      syncFolder(this.#folder.path);
    });
  }

  async #replace(field: Field, snapshot: Snapshot): Promise<void> {
    const [file, bytes] = [this.#fileOf(field), snapshot[field]];
    const old = statsOf(file) && readFileSync(file.path);
    if (!bytes || (old && areEqual(old, bytes))) return;
    // The state guards the versions, unless someone has put an older one in its place.
    const version = snapshot.versions[field as ListKind];
    const { version: oldVersion = 0 } = old ? await identifyFile(old, snapshot.scheme) : {};
    if (version !== undefined && oldVersion > version) return;
    publishFile(file.path, bytes);
  }
}
