import { check } from "../check.js";
import { LIST_KINDS } from "../constants/shared.js";
import { putList } from "../lists/structs.js";
import type { ListKind } from "../verdict.js";
import type { EpidWorkspace } from "./core.js";

interface Contents {
  readonly kind: ListKind;
  readonly version: number;
  readonly count: number;
  /** Absent for a GroupRL. */
  readonly gid: Uint8Array | undefined;
  /** Present for a VerifierRL. */
  readonly base?: Uint8Array | undefined;
  readonly entries: Uint8Array;
}

/** The bare file. Throws unless its entries are sound. */
export function writeList(workspace: EpidWorkspace, contents: Contents): Uint8Array {
  const { version, count, gid, base, entries } = contents;
  const kind = LIST_KINDS[contents.kind];
  return workspace.call([], (core) => {
    const list = putList(workspace, {
      kind,
      version,
      count,
      gid: workspace.put(gid),
      base: workspace.put(base),
      entries: workspace.put(entries),
    });
    const size = core.anonattest_epid_list_size(kind, count);
    const file = workspace.reserve(size);
    check(core.anonattest_epid_list_write(file, size, list), "entry", undefined, {
      curve: workspace.curve,
    });
    return workspace.take(file, size);
  });
}
