/** ECC-DAA's side of the code that the schemes share for lists. */

import { areEqual } from "../bytes.js";
import { GROUP_ID_BYTES, SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import type { ListFormat } from "../lists/format.js";
import type { ListFile } from "../lists/list-file.js";
import type { Core } from "./core.js";

/** The rogue list, and the pseudonym list. */
export type DaaListKind = "privRl" | "verifierRl";

/** @internal */
export const DAA_LISTS: readonly DaaListKind[] = ["privRl", "verifierRl"];

/** @internal */
export const entrySizeOf = (kind: DaaListKind, curve: Curve): number =>
  kind === "privRl" ? SCALAR_BYTES : SIZES[curve].POINT_BYTES;

/** @internal */
export const LIST_FORMAT: ListFormat<Core> = {
  scheme: "daa",
  groupIdBytes: GROUP_ID_BYTES,
  sizes: SIZES,
  hasBareEntries: true,
  signedKinds: DAA_LISTS,
  functionsOf: (core) => ({
    open: core.anonattest_daa_list_open,
    openAfter: core.anonattest_daa_list_open_after,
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
  if (!areEqual(base, list.base)) throw new AnonattestError("list-other-basename", { input });
}
