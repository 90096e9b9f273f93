// ECC-DAA's warm calls on one curve, taking turns with mcl-wasm.

import { deepStrictEqual } from "node:assert";
import { randomBytes } from "node:crypto";
import {
  createIssuer,
  createMember,
  createRevocationList,
  createVerifier,
} from "@anonattest/sdk/daa";
import mcl from "mcl-wasm";
import { startMcl } from "./mcl.mjs";
import { mclDaa } from "./mcl-daa.mjs";
import { comparison, Stopwatch } from "./timing.mjs";

const ROUNDS_PER_LONG_SAMPLE = 16;
const BATCH = 64;
const ROGUE_KEYS = 1000;
/** mcl-wasm shares no work between keys, so a short list gives its cost per key. */
const MCL_ROGUE_KEYS = 40;
/** Halving finds it in the first half as often as in the second. */
const FORGED_INDEX = 0b010101;
/** Where a signature has R. The proof does not cover it, so only the pairings show a false one. */
const R_SPANS = { fp256bn: [64, 129], "bls12-381": [76, 124] };

const message = randomBytes(32);
const listOf = (length, make) => Array.from({ length }, make);
const isValid = ({ status }) => status === "valid";

async function ours(group, key, basename) {
  const member = await createMember({ group, key });
  const verifier = await createVerifier({ group, basename });
  return {
    signer: () => () => member.sign(message, { basename }),
    verify: (signature) => isValid(verifier.verify(signature, message)),
    verifyBatch: (signatures) =>
      verifier.verifyBatch(signatures.map((signature) => ({ signature, message }))).map(isValid),
    withROf(signature, donor) {
      const forged = signature.slice();
      const [start, end] = R_SPANS[member.curve];
      forged.set(donor.subarray(start, end), start);
      return forged;
    },
  };
}

function theirs(baseline, basename) {
  return {
    ...baseline,
    /** Its randomness is drawn before the timing starts. */
    signer() {
      const inputs = baseline.drawInputs();
      return () => baseline.sign(inputs, basename !== undefined);
    },
    withROf: (signature, { R }) => ({ ...signature, R }),
  };
}

/** One library, with or without a basename. A wrong verdict ends the run. */
function contender({ signer, verify, verifyBatch, withROf }) {
  const watch = new Stopwatch();
  const sound = listOf(BATCH, () => signer()());
  const forgery = withROf(sound[FORGED_INDEX], sound[0]);
  deepStrictEqual(verify(forgery), false);
  const batches = { sound, forged: sound.with(FORGED_INDEX, forgery) };
  return {
    watch,
    sampleCalls() {
      const signature = watch.time("sign", signer());
      deepStrictEqual(
        watch.time("verify", () => verify(signature)),
        true,
      );
    },
    sampleBatches() {
      for (const [name, batch] of Object.entries(batches)) {
        const expected = batch.map((signature) => signature !== forgery);
        deepStrictEqual(
          watch.time(name, () => verifyBatch(batch)),
          expected,
        );
      }
    },
  };
}

async function rogueScans(group, key, baseline) {
  const watch = new Stopwatch();
  const member = await createMember({ group, key });
  const rogueKeys = listOf(ROGUE_KEYS, () => randomBytes(32).fill(0, 0, 1));
  const emptyList = await createRevocationList({ kind: "privRl", group });
  const privRl = Buffer.concat([emptyList.toBytes(), ...rogueKeys]);
  const verifier = await createVerifier({ group, privRl });
  const keys = listOf(MCL_ROGUE_KEYS, baseline.drawKey);
  const mclSignature = baseline.sign(baseline.drawInputs(), false);
  deepStrictEqual(baseline.isRogue(mclSignature, [...keys, baseline.key]), true);
  return {
    watch,
    sample() {
      const signature = member.sign(message);
      const verdict = watch.time("ours", () => verifier.verify(signature, message));
      deepStrictEqual([verdict.status, verdict.bareLists], ["valid", ["privRl"]]);
      deepStrictEqual(
        watch.time("mcl", () => baseline.isRogue(mclSignature, keys)),
        false,
      );
    },
  };
}

function rowsOf(suffix, pair) {
  const [our, their] = pair.map(({ watch }) => watch.fastest);
  const row = (label, name, count = 1) =>
    rowOf(`${label}${suffix}`, our[name] / count, their[name] / count, our.verify);
  return [
    row("verify", "verify"),
    row("sign", "sign"),
    row(`each in a batch of ${BATCH}`, "sound", BATCH),
    row("the same with one forgery", "forged", BATCH),
  ];
}

function rowOf(operation, our, their, verification) {
  return {
    ...comparison(operation, our, their),
    "of one verification": (our / verification).toFixed(2),
  };
}

export async function compareDaa(curve, rounds) {
  const baseline = mclDaa(mcl, await startMcl(mcl, curve));
  const issuer = await createIssuer({ curve });
  const { group } = issuer;
  const key = issuer.issueKey();
  const pairFor = async (basename) =>
    [await ours(group, key, basename), theirs(baseline, basename)].map(contender);
  const [plain, named] = [await pairFor(), await pairFor("shop")];
  const scans = await rogueScans(group, key, baseline);

  const contenders = [...plain, ...named];
  for (let round = 0; round < rounds; round++) {
    for (const { sampleCalls } of contenders) sampleCalls();
    if (round % ROUNDS_PER_LONG_SAMPLE !== 0) continue;
    for (const { sampleBatches } of contenders) sampleBatches();
    scans.sample();
  }

  const { verify } = plain[0].watch.fastest;
  const scan = scans.watch.fastest;
  const perKey = [(scan.ours - verify) / ROGUE_KEYS, scan.mcl / MCL_ROGUE_KEYS];
  return [
    ...rowsOf("", plain),
    rowOf(`rogue-list entry, of ${ROGUE_KEYS}`, ...perKey, verify),
    ...rowsOf(", basename", named),
  ];
}
