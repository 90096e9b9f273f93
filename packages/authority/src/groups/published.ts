/** What anyone may fetch of a group. */

import {
  ApiError,
  digestOf,
  FILE_NAMES,
  type GroupKey,
  type Snapshot,
  toJson,
  toUtf8,
} from "@anonattest/api";
import type { Context, Handler, Tagged } from "../context.js";
import { identityOf } from "./describe.js";
import { type GroupState, listFilesOf, mapLists, requireRecovered } from "./state.js";

export interface Published {
  /** What it was made from. The catalog gives the same object until the store changes. */
  readonly state: GroupState;
  /** By their names. */
  readonly files: Map<string, Tagged<BodyInit>>;
  readonly key: Tagged<GroupKey>;
  readonly snapshot: Tagged<Snapshot>;
}

function filesOf({ row, lists }: GroupState): Published["files"] {
  const small = (file: Uint8Array | null) => file && { file, digest: digestOf(file) };
  const files: Published["files"] = new Map();
  for (const [field, found] of Object.entries({
    ca: small(row.ca),
    publicKey: small(row.public_key),
    ...lists,
  })) {
    const name = FILE_NAMES[field as keyof typeof FILE_NAMES];
    if (found) files.set(name, { tag: found.digest, value: found.file as BodyInit });
  }
  return files;
}

function publishedOf(state: GroupState): Published {
  const key = {
    ...identityOf(state),
    publicKey: state.row.public_key,
    ca: state.row.ca ?? undefined,
    versions: mapLists(state, ({ version }) => version),
  };
  const tag = digestOf(toUtf8(toJson([key, mapLists(state, ({ digest }) => digest)])));
  return {
    state,
    files: filesOf(state),
    key: { tag, value: key },
    snapshot: { tag, value: { ...key, ...listFilesOf(state) } },
  };
}

/** While the tag stands the values are the same objects, and so are encoded only once. */
async function read({ catalog, published }: Context, name: string): Promise<Published> {
  const state = requireRecovered(await catalog.get(name));
  const known = published.get(name);
  if (known?.state === state) return known;
  const fresh = publishedOf(state);
  const current = known?.key.tag === fresh.key.tag ? { ...known, state } : fresh;
  published.set(name, current);
  return current;
}

export const getGroupKey: Handler<"getGroupKey"> = async (context, { name }) =>
  (await read(context, name)).key;

export const getSnapshot: Handler<"getSnapshot"> = async (context, { name }) =>
  (await read(context, name)).snapshot;

export const getFile: Handler<"getFile"> = async (context, { name, file }) => {
  const { files } = await read(context, name);
  const found = files.get(file);
  if (found) return found;
  const hint = `it has ${[...files.keys()].join(", ")}`;
  throw new ApiError("not-found", `the group ${name} has no such file`, hint);
};
