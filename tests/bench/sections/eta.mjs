import { ok } from "node:assert";
import { createCurve, createSkKem } from "@anonattest/eta";
import { formatTime, Stopwatch } from "../timing.mjs";

const ROUNDS = 60;
const ROUNDS_PER_PROTOCOL_SAMPLE = 10;
const MULTIPLIERS = ["tuned", "comb", "constant-time"];
const IDENTITY = "alice@example.org";

export const title = "eta-T at m = 1223: warm calls on one thread, taking turns (fastest sample)";
export const notes =
  "Target: the tuned pairing at 1.7x the comb or more. For study only: about 59 bits of security.";

function sampleProtocols(watch, curve, kem) {
  const point = watch.time("hashToPoint", () => curve.hashToPoint(IDENTITY));
  watch.time("point, with its checks", () => curve.point(point.x, point.y));
  const [k, value] = [curve.randomScalar(), curve.pair(point, point)];
  watch.time("Point.multiply", () => point.multiply(k));
  watch.time("Gt.power", () => value.power(k));

  const { masterKey, publicKey } = kem.setup();
  const key = watch.time("SK-KEM extract", () => kem.extract(masterKey, IDENTITY));
  const sent = watch.time("SK-KEM encapsulate", () => kem.encapsulate(publicKey, IDENTITY));
  const received = watch.time("SK-KEM decapsulate", () =>
    kem.decapsulate(publicKey, IDENTITY, key, sent.ciphertext),
  );
  ok(Buffer.from(received).equals(sent.sharedKey));
}

export async function run() {
  const curves = await Promise.all(MULTIPLIERS.map((multiplier) => createCurve({ multiplier })));
  const [tuned] = curves;
  const kem = createSkKem(tuned);
  // Every multiplier gets the same points.
  const [p, q] = ["p", "q"].map((text) => tuned.hashToPoint(text));
  const expected = tuned.pair(p, q);
  const [pairings, cpu, others] = [new Stopwatch(), new Stopwatch(), new Stopwatch()];

  for (let round = 0; round < ROUNDS; round++) {
    for (const curve of curves) {
      // On a busy machine no pairing may run uninterrupted, which only the CPU time leaves out.
      const start = process.cpuUsage();
      const value = pairings.time(curve.multiplier, () => curve.pair(p, q));
      const { user, system } = process.cpuUsage(start);
      cpu.record(curve.multiplier, (user + system) / 1000);
      ok(value.equals(expected));
    }
    others.time("pairRonan", () => tuned.pairRonan(p, q));
    if (round % ROUNDS_PER_PROTOCOL_SAMPLE === 0) sampleProtocols(others, tuned, kem);
  }

  const speedUp = ({ fastest }, multiplier) =>
    `${(fastest.comb / fastest[multiplier]).toFixed(2)}x`;
  return {
    "One pairing, and its speed-up over the comb": MULTIPLIERS.map((multiplier) => ({
      multiplier,
      time: formatTime(pairings.fastest[multiplier]),
      "speed-up": speedUp(pairings, multiplier),
      "CPU time": formatTime(cpu.fastest[multiplier]),
      "speed-up by CPU time": speedUp(cpu, multiplier),
    })),
    "With the default multiplier": Object.entries(others.fastest).map(([operation, time]) => ({
      operation,
      time: formatTime(time),
    })),
  };
}
