import type { SchemeName } from "@anonattest/api";
import { useState } from "react";
import { mayBeSecretKey } from "../lib/group-files.js";
import { Problem } from "../lib/problem.js";
import { Toggle } from "./toggle.js";

/** A PrivRL is published, so one that may be a secret key is sent only on the user's word. */
export function useListDoubt() {
  /** Undefined until there is a doubt. */
  const [isList, setIsList] = useState<boolean>();
  return {
    /** Throws, and shows the `toggle`, unless the list may be sent. */
    vet(scheme: SchemeName, privRl: Uint8Array | undefined): void {
      if (isList || !mayBeSecretKey(scheme, privRl)) return;
      setIsList(false);
      const hint = "clear it, or confirm that it is a list";
      throw new Problem("the PrivRL has the size of a secret key, so nothing was sent", hint);
    },
    /** For another file. */
    reset: () => setIsList(undefined),
    toggle: isList !== undefined && (
      <Toggle
        label="The PrivRL is a list of revoked keys"
        hint="Anyone can download it once it is here."
        checked={isList}
        onChange={setIsList}
      />
    ),
  };
}
