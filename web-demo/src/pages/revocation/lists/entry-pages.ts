/** A list's entries, of which only the pages in view are fetched. */

import type { Input, ListEntry } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { keepPreviousData, queryOptions, useQueries, useQuery } from "@tanstack/react-query";
import { useBackend } from "../../../backend/backend.js";
import { useDebounced } from "../../../lib/use-debounced.js";

const PAGE_ROWS = 100;
/** A page is fetched when the view comes this near to it. */
const ROWS_AHEAD = 40;
const KEPT_MILLISECONDS = 60_000;

export interface Selection {
  input: Pick<Input<"listEntries">, "name" | "list" | "search" | "order">;
  /** Pages of one version never change, and those of two are never mixed. */
  version: number;
}

const pageOf = (row: number) => Math.floor(Math.max(row, 0) / PAGE_ROWS);

function pageQuery(client: Client, { input, version }: Selection, page: number) {
  return queryOptions({
    queryKey: ["listEntries", input, version, page],
    queryFn: ({ signal }) =>
      client.listEntries({ ...input, offset: page * PAGE_ROWS, limit: PAGE_ROWS }, { signal }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MILLISECONDS,
  });
}

/** It also tells how many rows there are. */
export function useFirstPage(selection: Selection) {
  const { client } = useBackend();
  return useQuery({ ...pageQuery(client, selection, 0), placeholderData: keepPreviousData });
}

/** The pages after the first. None is fetched while the view is flying past. */
export function useLaterPages(selection: Selection, total: number, from: number, to: number) {
  const { client } = useBackend();
  const first = Math.max(pageOf(from - ROWS_AHEAD), 1);
  const last = pageOf(Math.min(to + ROWS_AHEAD, total - 1));
  const range = `${first}-${last}`;
  const enabled = useDebounced(range) === range;
  const pages = useQueries({
    queries: Array.from({ length: Math.max(last - first + 1, 0) }, (_, index) => ({
      ...pageQuery(client, selection, first + index),
      enabled,
    })),
  });
  return {
    entryAt: (row: number): ListEntry | undefined =>
      pages[pageOf(row) - first]?.data?.items[row % PAGE_ROWS],
    failed: pages.find(({ error }) => error),
  };
}
