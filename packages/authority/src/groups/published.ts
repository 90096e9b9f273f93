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
  readonly key: Tagged<GroupKey>;
  readonly snapshot: Tagged<Snapshot>;
}

function publishedOf(state: GroupState): Published {
  const key = {
    ...identityOf(state),
    publicKey: state.row.public_key,
    ca: state.row.ca ?? undefined,
    versions: mapLists(state, ({ version }) => version),
  };
  const tag = digestOf(toUtf8(toJson([key, mapLists(state, ({ digest }) => digest)])));
  return { key: { tag, value: key }, snapshot: { tag, value: { ...key, ...listFilesOf(state) } } };
}

/** While the tag stands it is the same object, and so is encoded only once. */
async function read({ catalog, published }: Context, name: string): Promise<Published> {
  const fresh = publishedOf(requireRecovered(await catalog.get(name)));
  const known = published.get(name);
  if (known?.key.tag === fresh.key.tag) return known;
  published.set(name, fresh);
  return fresh;
}

export const getGroupKey: Handler<"getGroupKey"> = async (context, { name }) =>
  (await read(context, name)).key;

export const getSnapshot: Handler<"getSnapshot"> = async (context, { name }) =>
  (await read(context, name)).snapshot;

export const getFile: Handler<"getFile"> = async ({ catalog }, { name, file: fileName }) => {
  const { row, lists } = requireRecovered(await catalog.get(name));
  const small = (file: Uint8Array | null) => file && { file, digest: digestOf(file) };
  const files = { ca: small(row.ca), publicKey: small(row.public_key), ...lists };
  const present = Object.entries(files).flatMap(([field, found]) =>
    found ? { ...found, name: FILE_NAMES[field as keyof typeof FILE_NAMES] } : [],
  );
  const found = present.find((candidate) => candidate.name === fileName);
  if (found) return { tag: found.digest, value: found.file as BodyInit };
  const hint = `it has ${present.map((candidate) => candidate.name).join(", ")}`;
  throw new ApiError("not-found", `the group ${name} has no such file`, hint);
};
