/** Each scheme holds its own WebAssembly, so it is loaded only once a group needs it. */

import type { SchemeName } from "@anonattest/api";

export const loadEpid = () => import("@anonattest/sdk/epid");
export const loadDaa = () => import("@anonattest/sdk/daa");

export function loadScheme(scheme: SchemeName) {
  return scheme === "daa" ? loadDaa() : loadEpid();
}
