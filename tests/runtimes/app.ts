import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { PAPER } from "../../packages/eta/tests/vectors.ts";
import * as daa from "../../packages/sdk/tests/daa/support.ts";
import { pack, projectWith } from "../support/projects.ts";
import { ca, group, key, message, vector } from "../support/vectors.ts";

/** A user's project that holds the files of app/, with the libraries installed from their tarballs. */
export function installApp() {
  const project = projectWith(pack("packages/sdk"), pack("packages/eta"));
  cpSync(join(import.meta.dirname, "app"), project, { recursive: true });
  const files = {
    ...{ ca, group, key, message },
    signature: vector("sigs/sha256-plain-name-base-sigrl-5.bin"),
    sigRl: vector("sha256/sigrl-5.bin"),
    groupRl: vector("grouprl-sha256.bin"),
    daaGroup: daa.known.issuer.public,
    daaIssuerKey: daa.known.issuer.secret,
    daaSignature: daa.vector("tpm-plain.sig"),
    daaMessage: daa.vector("plain.msg"),
  };
  const inputs = JSON.stringify(files, (_, value) => (value.buffer ? [...value] : value));
  writeFileSync(join(project, "inputs.mjs"), `export default ${inputs};`);
  return project;
}

/** What app/scenario.mjs reports when all is well, and the pool has this many workers. */
export function success(workers) {
  const statuses = ["valid", "invalid", "valid"];
  return {
    direct: statuses,
    pooled: statuses,
    updated: "revoked-group",
    workers,
    daa: { pooled: statuses, workers: Math.min(workers, 1) },
    bls: [Math.min(workers, 1), 0].map((workers) => ({
      curve: "bls12-381",
      status: "valid",
      workers,
    })),
  };
}

/** What app/eta-scenario.mjs reports when all is well. */
export function etaSuccess() {
  const [{ pairing }] = PAPER.pairings;
  return { library: pairing, processor: pairing, isKeyShared: true };
}

/** What app/scenario.mjs reports when the module cannot be loaded. */
export function unavailable(explanation) {
  return { reason: "webassembly-unavailable", message: expect.stringMatching(explanation) };
}
