import type { Client } from "@anonattest/client";
import { useEffect, useRef } from "react";
import { useChange } from "../backend/use-change.js";
import { asSentences } from "../lib/format.js";
import { factsOf } from "../lib/problem.js";
import { toastFailure } from "./toast.js";

/**
 * A change goes on after its dialog is closed. It must then close no other, which `isOpen` tells,
 * and its failure must not pass for success. `action` is the words on the button that began it.
 */
export function useDialogChange<Result>(
  action: string,
  change: (client: Client, isOpen: () => boolean) => Promise<Result>,
) {
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);
  return useChange((client) =>
    change(client, () => isOpen.current).catch((error) => {
      const { message, hint } = factsOf(error);
      if (!isOpen.current) toastFailure(asSentences(`“${action}” failed`, message, hint));
      throw error;
    }),
  );
}
