import { openTestAuthority } from "../support.ts";
import { lifeSuite } from "./life.ts";

/** All that must hold on both databases. `newLocation` names an empty store. */
export function authoritySuite(newLocation) {
  const open = async ({ location, ...options } = {}) =>
    openTestAuthority({ ...options, location: location ?? (await newLocation()) });
  for (const suite of [lifeSuite]) suite({ open, newLocation });
}
