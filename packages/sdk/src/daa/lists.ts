/** ECC-DAA's side of the code that the schemes share for lists. */

import { AnonattestError } from "../errors.js";
import { toHex } from "../hex.js";
import type { ListFormat } from "../lists/format.js";
import type { ListFile } from "../lists/list-file.js";
import { GROUP_ID_BYTES, POINT_BYTES, SCALAR_BYTES } from "./constants.js";
import type { Core } from "./core.js";

/** The rogue list, and the pseudonym list. */
export type DaaListKind = "privRl" | "verifierRl";

/** @internal */
export const ENTRY_BYTES = { privRl: SCALAR_BYTES, verifierRl: POINT_BYTES } as const;

/** @internal */
export const LIST_FORMAT: ListFormat<Core> = {
  scheme: "daa",
  groupIdBytes: GROUP_ID_BYTES,
  pointBytes: POINT_BYTES,
  hasBareEntries: true,
  signedKinds: ["privRl", "verifierRl"],
  functionsOf: (core) => ({
    open: core.anonattest_daa_list_open,
    openUnchecked: core.anonattest_daa_list_open_unchecked,
    checkUpdate: core.anonattest_daa_list_check_update,
    scratchSize: core.anonattest_daa_scratch_size,
    indexSize: core.anonattest_daa_index_size,
    buildIndex: core.anonattest_daa_index_build,
  }),
};

/** @internal Throws if the pseudonyms are for a basename, and it is not the one of this base. */
export function checkBase(list: ListFile<Core>, base: Uint8Array | undefined): void {
  if (!list.base) return;
  const { input } = list;
  if (!base) throw new AnonattestError("list-needs-basename", { input });
  if (toHex(base) !== toHex(list.base)) throw new AnonattestError("list-other-basename", { input });
}
