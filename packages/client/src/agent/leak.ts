/** For demonstrations of a leak. It is not part of the published client. */

import { fromBase64 } from "@anonattest/api";

/** The member key file in a software agent's state. Undefined until its join has ended. */
export function keyInState(state: string): Uint8Array | undefined {
  const { saved, join } = JSON.parse(state);
  return join ? undefined : fromBase64(saved);
}
