import * as sdk from "@anonattest/sdk/daa";
import { type Benchmark, once, randomBytes } from "../benchmark.js";
import { createFixture } from "./fixture.js";
import { schemeBenchmarks } from "./scheme.js";

/** It joins without an endorsement key, whose fingerprint would need WebCrypto. */
async function createGroup(curve: sdk.Curve) {
  const issuer = await sdk.createIssuer({ curve });
  const challenge = randomBytes(32);
  const answer = (request: Uint8Array) => issuer.issueForRequest(request, challenge);
  return createFixture({ sdk, issuer, challenge, answer });
}

export function daaBenchmarks(curve: sdk.Curve): Benchmark[] {
  const fixture = once(() => createGroup(curve));
  return schemeBenchmarks({ section: "daa", curve, listName: "Rogue list" }, fixture);
}
