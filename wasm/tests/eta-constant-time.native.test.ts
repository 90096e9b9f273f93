// As constant-time.native.test.ts, for eta-T: each call must leave one trace, whatever its secrets.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { PREBUILT } from "../build.mjs";
import { disassemble } from "./text.ts";
import { tracingCopy } from "./trace.ts";

const module = new WebAssembly.Module(tracingCopy(disassemble(join(PREBUILT, "eta.wasm"))));
const IDENTITY = Buffer.from("alice");

/** The trace of each call in a new instance, whose secrets all follow from `seed`. */
async function tracesOf(m, seed) {
  vi.resetModules();
  const { Curve, initSync, SkKem } = await import("../prebuilt/eta.js");
  const { trace } = initSync({ module });
  const [curve, constantTime] = ["tuned", "constant-time"].map((name) => new Curve(m, 0, name));
  const kem = new SkKem(curve);
  const publicPoint = curve.generator();
  const entropy = (outputLength) => createHash("shake256", { outputLength }).update(seed).digest();

  const traces = {};
  function record(name, call) {
    trace.value = 0n;
    const result = call();
    traces[name] = trace.value;
    return result;
  }

  const drawn = record("draw", () => curve.scalar_from_uniform(entropy(curve.uniform_length())));
  const k = seed === "one" ? drawn.fill(0).fill(1, -1) : drawn;
  const point = record("multiply", () => curve.multiply(publicPoint, k));
  record("check_point", () => constantTime.check_point(point));
  const value = record("pair", () => constantTime.pair(publicPoint, point));
  record("gt_power", () => curve.gt_power(value, k));
  record("public_key", () => kem.public_key(k));
  const key = record("extract", () => kem.extract(k, IDENTITY));
  record("encapsulate", () => kem.encapsulate(publicPoint, IDENTITY, entropy(32)));
  // One public ciphertext cannot be right for every key. It is refused only at the very end.
  const decapsulate = () =>
    kem.decapsulate(publicPoint, IDENTITY, key, publicPoint, Buffer.alloc(32));
  record("decapsulate", () => expect(decapsulate).toThrow(/^ciphertext\n/));
  record("tuned pair", () => curve.pair(publicPoint, point));
  return traces;
}

test.each([1223, 271])(
  "at m = %i, only the tuned pairing's trace depends on a secret",
  async (m) => {
    const first = await tracesOf(m, "first");
    for (const seed of ["second", "one"]) {
      const other = await tracesOf(m, seed);
      expect(Object.keys(first).filter((name) => first[name] !== other[name])).toEqual([
        "tuned pair",
      ]);
    }
  },
);
