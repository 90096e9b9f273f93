/** Few enough rows for one statement, whose parameters both databases limit. */
export function* inChunks<Item>(items: readonly Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
