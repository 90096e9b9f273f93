import {
  createIssuer,
  createMember,
  createRevocationList,
  createVerifierPool,
} from "@anonattest/sdk/epid";

const SAMPLES = 40;
const WORKER_COUNTS = [0, 1, 2];
const WORKLOADS = [
  { name: "no list", sigRlEntries: 0, batchSize: 200 },
  { name: "SigRL of 20", sigRlEntries: 20, batchSize: 40 },
];

export const title = "Verifications a second through a pool (needs two idle cores)";

async function makeBatch({ sigRlEntries, batchSize }) {
  const issuer = await createIssuer();
  const { group } = issuer;
  const revoked = await createMember({ group, key: issuer.issueKey() });
  const list = await createRevocationList({ kind: "sigRl", group });
  list.add(Array.from({ length: sigRlEntries }, () => ({ signature: revoked.sign("") })));
  const sigRl = sigRlEntries > 0 ? list.toBytes() : undefined;
  const member = await createMember({ group, sigRl, key: issuer.issueKey() });
  const messages = Array.from({ length: batchSize }, (_, i) => `message ${i}`);
  const items = messages.map((message) => ({ message, signature: member.sign(message) }));
  return { options: { group, sigRl }, items };
}

async function measure(workload) {
  const { options, items } = await makeBatch(workload);
  const pools = await Promise.all(
    WORKER_COUNTS.map((workers) => createVerifierPool({ ...options, workers })),
  );
  const samples = pools.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const pool of pools) {
      const start = performance.now();
      const verdicts = await pool.verifyMany(items);
      samples[pool.workers].push(performance.now() - start);
      if (verdicts.some(({ status }) => status !== "valid")) throw new Error("a signature failed");
    }
  }
  await Promise.all(pools.map((pool) => pool.close()));

  // On a shared host the fastest sample flatters one worker, as one core is undisturbed more often
  // than two. So the median stands beside it.
  for (const times of samples) times.sort((a, b) => a - b);
  return Object.entries({ fastest: 0, median: SAMPLES / 2 }).map(([sample, rank]) => {
    const [none, one, two] = samples.map((times) => (1000 * items.length) / times[rank]);
    return {
      lists: workload.name,
      sample,
      "calling thread": Math.round(none),
      "one worker": Math.round(one),
      "two workers": Math.round(two),
      "two to one": `${(two / one).toFixed(2)}x`,
    };
  });
}

export async function run() {
  const rows = [];
  for (const workload of WORKLOADS) rows.push(...(await measure(workload)));
  return rows;
}
