/** A list that is just its entries, with no group, version or signature. */

import { concat } from "../bytes.js";
import { LIST_KINDS } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { fileHeaderOf, schemeInHeader } from "../files/header.js";
import { reserveList } from "../lists/structs.js";
import { NULL } from "../runtime/workspace.js";
import { check } from "./check.js";
import type { DaaWorkspace } from "./core.js";
import type { DaaListKind } from "./lists.js";

export const bareListOf = (kind: DaaListKind, curve: Curve, entries: Uint8Array): Uint8Array =>
  concat([fileHeaderOf("daa", kind, curve), entries]);

/** Opening them as a bare list validates them. */
export function checkEntries(
  workspace: DaaWorkspace,
  kind: DaaListKind,
  entries: Uint8Array,
): void {
  const { curve } = workspace;
  // The core would take these for a container.
  if (schemeInHeader(entries)) throw new AnonattestError("list-entry", { input: "entry" });
  const result = workspace.call([], (core) => {
    const file = workspace.putSpan(bareListOf(kind, curve, entries));
    return core.anonattest_daa_list_open(
      reserveList(workspace),
      LIST_KINDS[kind],
      file,
      NULL,
      NULL,
    );
  });
  check(result, "entry", undefined, { curve });
}
