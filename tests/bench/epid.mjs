// EPID's warm calls on one curve, taking turns with mcl-wasm.

import {
  createIssuer,
  createMember,
  createRevocationList,
  createVerifier,
} from "@anonattest/sdk/epid";
import mcl from "mcl-wasm";
import { mclEpid, startMcl } from "./mcl.mjs";
import { comparison, Stopwatch } from "./timing.mjs";

const ROUNDS_PER_LIST_SAMPLE = 20;
const REVOKED_KEYS = 1000;
const REVOKED_SIGNATURES = 100;

async function revocationLists(issuer) {
  const { group } = issuer;
  const other = await createMember({ group, key: issuer.issueKey() });
  const privRl = await createRevocationList({ kind: "privRl", group });
  const sigRl = await createRevocationList({ kind: "sigRl", group });
  privRl.add(Array.from({ length: REVOKED_KEYS }, () => ({ key: issuer.issueKey() })));
  sigRl.add(Array.from({ length: REVOKED_SIGNATURES }, () => ({ signature: other.sign("") })));
  return { privRl: privRl.toBytes(), sigRl: sigRl.toBytes() };
}

export async function compareEpid(curve, rounds) {
  const { drawInputs, ...baseline } = mclEpid(mcl, await startMcl(mcl, curve));
  const listInputs = Array.from({ length: 40 }, drawInputs);

  const issuer = await createIssuer({ curve });
  const { group } = issuer;
  const key = issuer.issueKey();
  const { privRl, sigRl } = await revocationLists(issuer);
  const member = await createMember({ group, key });
  const provingMember = await createMember({ group, key, sigRl });
  const verifiers = {
    verify: await createVerifier({ group }),
    privRl: await createVerifier({ group, privRl }),
    sigRl: await createVerifier({ group, sigRl }),
  };

  const watch = new Stopwatch();
  const message = crypto.getRandomValues(new Uint8Array(32));
  function timeVerifier(name, signature) {
    const { status } = watch.time(name, () => verifiers[name].verify(signature, message));
    if (status !== "valid") throw new Error(`${name}: a fresh signature was ${status}`);
  }

  for (let round = 0; round < rounds; round++) {
    const inputs = drawInputs();
    watch.time("mcl sign", () => baseline.sign(inputs));
    const signature = watch.time("sign", () => member.sign(message));
    watch.time("mcl verify", () => baseline.verify(inputs));
    timeVerifier("verify", signature);
    if (round % ROUNDS_PER_LIST_SAMPLE !== 0) continue;
    watch.time("mcl keys", () => listInputs.forEach(baseline.checkKey));
    timeVerifier("privRl", member.sign(message));
    watch.time("mcl proofs", () => listInputs.forEach(baseline.checkProof));
    timeVerifier("sigRl", provingMember.sign(message));
  }

  const { fastest } = watch;
  const perEntry = (label, name, count, theirs) =>
    comparison(
      `${label} entry, of ${count}`,
      (fastest[name] - fastest.verify) / count,
      theirs / listInputs.length,
    );
  return [
    comparison("verify", fastest.verify, fastest["mcl verify"]),
    comparison("sign", fastest.sign, fastest["mcl sign"]),
    perEntry("PrivRL", "privRl", REVOKED_KEYS, fastest["mcl keys"]),
    perEntry("SigRL", "sigRl", REVOKED_SIGNATURES, fastest["mcl proofs"]),
  ];
}
