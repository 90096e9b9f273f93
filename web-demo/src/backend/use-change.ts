import type { Client } from "@anonattest/client";
import { useMutation } from "@tanstack/react-query";
import { useBackend } from "./backend.js";
import { useRefresh } from "./queries.js";

/** A short change to the store. All that is on the screen is then read again. */
export function useChange<Result, Variables = void>(
  change: (client: Client, variables: Variables) => Promise<Result>,
) {
  const { client } = useBackend();
  const refresh = useRefresh();
  return useMutation({
    mutationFn: (variables: Variables) => change(client, variables),
    // Even a failed request may have been carried out.
    onSettled: () => void refresh(),
  });
}
