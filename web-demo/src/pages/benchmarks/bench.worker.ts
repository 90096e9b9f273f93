import type { Device } from "@anonattest/bench";
import { type Choices, type RunProgress, runBenchmarks } from "@anonattest/bench/run";
import type { Curve } from "@anonattest/sdk/epid";
import bls12381 from "../../../../wasm/prebuilt/primitives-bls12-381.wasm?url";
import fp256bn from "../../../../wasm/prebuilt/primitives-fp256bn.wasm?url";
import { serve } from "../../workers/serve.js";

const URLS: Record<Curve, string> = { fp256bn, "bls12-381": bls12381 };

async function readModule(curve: Curve): Promise<ArrayBuffer> {
  const reply = await fetch(URLS[curve]).catch(() => undefined);
  if (reply?.ok) return reply.arrayBuffer();
  throw new Error("a module did not load: check the connection, and run again");
}

function run(choices: Choices, onProgress: (progress: RunProgress) => void) {
  const device: Device = { description: navigator.userAgent, cores: navigator.hardwareConcurrency };
  const anonattest = ANONATTEST_VERSION;
  return runBenchmarks({ ...choices, anonattest, device, readModule, onProgress });
}

const worker = { run };

export type BenchWorker = typeof worker;
serve(worker);
