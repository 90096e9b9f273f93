import { API_LIMITS, type Input } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { filesWorker } from "../../../files/index.js";
import { formatNumber } from "../../../lib/format.js";
import type { TaskContext } from "../../../lib/use-task.js";

/** Base64 makes a certificate larger, but not twice as large. */
const ROOTS_PER_REQUEST = API_LIMITS.body / (2 * API_LIMITS.certificate);

export type Source = { pasted: string[]; list: File | undefined } | { roots: File };
type Terms = Omit<Input<"allowEndorsements">, "fingerprints" | "roots">;

async function itemsOf(source: Source, signal: AbortSignal) {
  if ("roots" in source) {
    const items = await filesWorker.call((worker) => worker.readRoots(source.roots), signal);
    return { field: "roots", items, perRequest: ROOTS_PER_REQUEST };
  }
  const { pasted, list } = source;
  const listed = list ? await filesWorker.call((worker) => worker.readList(list), signal) : [];
  const items = [...new Set([...pasted, ...listed])];
  return { field: "fingerprints", items, perRequest: API_LIMITS.endorsementsPerRequest };
}

/** Nothing is sent unless all of it can be read. It gives how many were allowed. */
export async function allow(client: Client, terms: Terms, source: Source, task: TaskContext) {
  const { field, items, perRequest } = await itemsOf(source, task.signal);
  for (let done = 0; done < items.length; done += perRequest) {
    task.signal.throwIfAborted();
    const label = `Allowed ${formatNumber(done)} of ${formatNumber(items.length)}`;
    task.report({ label, fraction: done / items.length });
    await client.allowEndorsements({ ...terms, [field]: items.slice(done, done + perRequest) });
  }
  return items.length;
}
