/** Reading the store from components. */

import { ApiError, type Group, type Input, type OperationName, type Output } from "@anonattest/api";
import { type Client, everyItem } from "@anonattest/client";
import { keepPreviousData, QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { useCallback } from "react";
import { useBackend } from "./backend.js";

/** How often a page that shows live traffic asks again, while it is visible. */
const LIVE_MILLISECONDS = 3000;

export function createQueryClient(): QueryClient {
  // The authority may be in this tab or on this machine, so being offline must not pause anything.
  const networkMode = "always";
  const retry = (failures: number, error: unknown) =>
    failures < 1 && error instanceof ApiError && error.status >= 500;
  return new QueryClient({
    // A mutation's result may be a secret, so it is not cached.
    defaultOptions: { queries: { networkMode, retry }, mutations: { networkMode, gcTime: 0 } },
  });
}

export interface ReadOptions {
  enabled?: boolean;
  /** Asks again every few seconds. */
  isLive?: boolean;
  /** Does not ask again when the window is shown, so rows never move under the pointer. */
  isStill?: boolean;
  /** Shows the last input's data until the new input's arrives, as a filter should. */
  keepsPrevious?: boolean;
}

export function optionsOf({ enabled = true, isLive, isStill, keepsPrevious }: ReadOptions) {
  return {
    enabled,
    refetchOnWindowFocus: !isStill,
    ...(isLive && { refetchInterval: LIVE_MILLISECONDS }),
    ...(keepsPrevious && { placeholderData: keepPreviousData }),
  };
}

export function call<Name extends OperationName>(
  client: Client,
  name: Name,
  input: Input<Name>,
  signal: AbortSignal,
) {
  const method = client[name] as (input: Input<Name>, options: object) => Promise<Output<Name>>;
  return method(input, { signal });
}

export function useRead<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options: ReadOptions = {},
) {
  const { client } = useBackend();
  return useQuery<Output<Name>>({
    queryKey: [name, input],
    queryFn: ({ signal }) => call(client, name, input, signal),
    ...optionsOf(options),
  });
}

/** By name. */
export async function everyGroup(client: Client): Promise<Group[]> {
  const groups = [];
  for await (const group of everyItem(client.listGroups, {})) groups.push(group);
  return groups;
}

/** A demo with no database is known to have none, and need not load the engine to say so. */
export function useGroups(options: ReadOptions = {}) {
  const { client, isBlank } = useBackend();
  return useQuery<Group[]>({
    queryKey: ["everyGroup"],
    queryFn: () => (isBlank() ? [] : everyGroup(client)),
    ...optionsOf(options),
  });
}

/** Reads again all that is on the screen, after a change that `useChange` did not make. */
export function useRefresh(): () => Promise<void> {
  const queryClient = useQueryClient();
  return useCallback(() => queryClient.invalidateQueries(), [queryClient]);
}
