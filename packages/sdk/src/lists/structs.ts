/** The structures of lists, which have one layout in both schemes. wasm/src asserts it. */

import { type Address, NULL, type Workspace } from "../runtime/workspace.js";

const LIST_WORDS = 7;

export interface ListView {
  kind: number;
  version: number;
  count: number;
  gid: Address;
  base: Address;
  entries: Address;
}

export function reserveList(workspace: Workspace<unknown>): Address {
  return workspace.reserveWords(LIST_WORDS);
}

export function readList(workspace: Workspace<unknown>, list: Address): ListView {
  return {
    kind: workspace.word(list, 0),
    version: workspace.word(list, 1),
    count: workspace.word(list, 2),
    gid: workspace.word(list, 3),
    base: workspace.word(list, 4),
    entries: workspace.word(list, 5),
  };
}

export function putList(workspace: Workspace<unknown>, list: ListView, index = NULL): Address {
  const { kind, version, count, gid, base, entries } = list;
  return workspace.putWords(kind, version, count, gid, base, entries, index);
}
