// Runs one workload in stages, and prints the memory in use after each. Needs --expose-gc.

import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import {
  createIssuer,
  createMember,
  createVerifier,
  createVerifierSet,
} from "@anonattest/sdk/epid";

const vector = (name) =>
  readFileSync(new URL(`../../../tests/vectors/epid/${name}`, import.meta.url));
const group = vector("sha256/group.bin");
const privRl = vector("sha256/privrl-3.bin");
const message = vector("msg/text.bin");
const good = vector("sigs/sha256-plain-random-base.bin");
const STAGES = 5;
/**
 * A signature does not cover its group's id, so one key serves under many. The count is prime, so
 * that groups which take each other's place in memory seldom have the same.
 */
const GROUP_KEYS = 37;

const counts = {};
function tally(action) {
  let outcome;
  try {
    outcome = action();
  } catch (error) {
    outcome = error.reason ?? error.name;
  }
  counts[outcome] = (counts[outcome] ?? 0) + 1;
}

/** Each gives the work of one stage. */
const WORKLOADS = {
  async calls() {
    const verifier = await createVerifier({ group, privRl });
    const member = await createMember({ group, key: vector("sha256/member.bin") });
    const offCurve = vector("sigs/b-off-curve.bin");
    const costly = [
      () => verifier.verify(good, message).status,
      () => verifier.verify(good, "another").reason,
      () => member.sign(message).length,
    ];
    const cheap = [
      () => verifier.verify(offCurve, message).reason,
      (i) => verifier.verify(new Uint8Array(i % 300), message).status,
      () => verifier.verify("text", message),
      () => verifier.update({ sigRl: good }),
      () => member.sign(message, { basename: "anonattest/epid/generator/" }),
    ];
    return () => {
      for (let i = 0; i < 100_000 / STAGES; i++) {
        const choices = i % 11 === 0 ? costly : cheap;
        tally(() => choices[i % choices.length](i));
      }
    };
  },

  // Only microtasks run in between, so no finaliser could.
  verifiers: () => async () => {
    for (let i = 0; i < 10_000 / STAGES; i++) {
      const verifier = await createVerifier({ group, privRl });
      tally(() => (i % 10 === 0 ? verifier.verify(good, message).status : "created"));
    }
  },

  async groups() {
    const set = await createVerifierSet();
    const keys = [];
    while (keys.length < GROUP_KEYS) {
      const issuer = await createIssuer();
      const member = await createMember({ group: issuer.group, key: issuer.issueKey() });
      keys.push({ file: Buffer.from(issuer.group), signature: member.sign(message) });
    }
    const signatures = new Map();
    while (set.size < 1000) {
      const { file, signature } = keys[set.size % GROUP_KEYS];
      file.writeUInt32BE(set.size, 12);
      signatures.set(set.add({ group: file }).groupId, signature);
    }
    return () => {
      for (const [id, signature] of signatures)
        tally(() => set.verify(id, signature, message).status);
    };
  },
};

const stage = await WORKLOADS[process.argv[2]]();
const bytes = [];
for (let i = 0; i < STAGES; i++) {
  await stage();
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  bytes.push(heapUsed + external);
}
console.log(JSON.stringify({ counts, bytes }));
