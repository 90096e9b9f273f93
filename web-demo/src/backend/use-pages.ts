import type { Input, OperationName, Output, Page } from "@anonattest/api";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useBackend } from "./backend.js";
import { call, optionsOf, type ReadOptions } from "./queries.js";

type Listing = {
  [Name in OperationName]: Output<Name> extends Page<unknown> ? Name : never;
}[OperationName];
type ItemOf<Name extends Listing> = Output<Name> extends Page<infer Item> ? Item : never;

/** The items of the pages so far. `LoadMore` fetches the next. */
export function usePages<Name extends Listing>(
  name: Name,
  input: Input<Name>,
  options: ReadOptions = {},
) {
  const { client } = useBackend();
  return useInfiniteQuery({
    queryKey: [name, input, "pages"],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ signal, pageParam: cursor }) =>
      call(client, name, { ...input, cursor }, signal) as Promise<Page<ItemOf<Name>>>,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    ...optionsOf(options),
  });
}
