/** EPID's side of the code that the schemes share for lists. */

import { check } from "../check.js";
import { GID_BYTES, SIZES } from "../constants/epid.js";
import type { ListFormat } from "../lists/format.js";
import type { ListFile } from "../lists/list-file.js";
import type { Core } from "./core.js";
import type { Group } from "./group.js";
import { putVerifier } from "./structs.js";

export const LIST_FORMAT: ListFormat<Core> = {
  scheme: "epid2",
  groupIdBytes: GID_BYTES,
  sizes: SIZES,
  hasBareEntries: false,
  signedKinds: ["privRl", "sigRl", "groupRl"],
  functionsOf: (core) => ({
    open: core.anonattest_epid_list_open,
    openAfter: core.anonattest_epid_list_open_after,
    openUnchecked: core.anonattest_epid_list_open_unchecked,
    checkUpdate: core.anonattest_epid_list_check_update,
    scratchSize: core.anonattest_epid_scratch_size,
    indexSize: core.anonattest_epid_index_size,
    buildIndex: core.anonattest_epid_index_build,
  }),
};

/** Throws unless the VerifierRL was made for this base. */
export function checkBase(list: ListFile<Core>, group: Group, base: Uint8Array | undefined): void {
  const { workspace, prepared } = group;
  workspace.call([prepared], (core) => {
    const verifier = putVerifier(workspace, {
      group: prepared.address,
      base: workspace.put(base),
      verifierRl: list.putHeader(),
    });
    check(core.anonattest_epid_verifier_check(verifier), list.input);
  });
}
