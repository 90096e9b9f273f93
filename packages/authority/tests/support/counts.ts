export const PERIODS = ["hour", "day", "week", "month"];

/** The verdicts of a whole period, by status. */
export async function totalsOf(client, query) {
  const totals = {};
  for (const { counts } of (await client.countAttestations(query)).buckets) {
    for (const [status, count] of Object.entries(counts))
      totals[status] = (totals[status] ?? 0) + count;
  }
  return totals;
}
