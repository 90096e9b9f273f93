/** Signatures from the firmware, with and without a basename, as a verifier sees them. */

import { type SchemeName, type Snapshot, toHex, type VerdictStatus } from "@anonattest/api";
import type { LoadedKey } from "@anonattest/client";
import { READING } from "./device.js";

export interface SeenSignature {
  bytes: number;
  status: VerdictStatus;
  /** In hex, in the order of the file. */
  fields: Record<string, string>;
}

export type SignaturePair = [SeenSignature, SeenSignature];
export type Comparison = Record<"withoutBasename" | "withBasename", SignaturePair>;

/** The size of each field. After EPID's come the SigRL's version and its proofs. */
const LAYOUTS: Record<SchemeName, Record<string, number>> = {
  epid: { B: 64, K: 64, T: 64, c: 32, sx: 32, sf: 32, sa: 32, sb: 32 },
  daa: { c: 32, s: 32, R: 65, S: 65, T: 65, W: 65, n: 32, K: 65 },
};

function fieldsOf(scheme: SchemeName, signature: Uint8Array): SeenSignature["fields"] {
  const fields: SeenSignature["fields"] = {};
  let offset = 0;
  for (const [name, size] of Object.entries(LAYOUTS[scheme])) {
    if (offset < signature.length) fields[name] = toHex(signature.subarray(offset, offset + size));
    offset += size;
  }
  return fields;
}

async function verifierOf(snapshot: Snapshot, basename: Uint8Array | undefined) {
  const { scheme, publicKey: group, ca, privRl, sigRl, groupRl } = snapshot;
  const options = { group, ca, privRl, basename, verifierRl: basename && snapshot.verifierRl };
  if (scheme === "daa") return (await import("@anonattest/sdk/daa")).createVerifier(options);
  return (await import("@anonattest/sdk/epid")).createVerifier({ ...options, sigRl, groupRl });
}

/** All four are on one message, and are checked here against the group's lists. */
export async function compare(key: LoadedKey, snapshot: Snapshot, named: Uint8Array) {
  const { scheme, sigRl: file, versions } = snapshot;
  const sigRl = file && { file, version: versions.sigRl ?? 0 };
  const message = new TextEncoder().encode(READING);

  async function signTwice(basename: Uint8Array | undefined): Promise<SignaturePair> {
    const verifier = await verifierOf(snapshot, basename);
    async function sign(): Promise<SeenSignature> {
      const signature = await key.sign({ message, basename, sigRl });
      const { status } = verifier.verify(signature, message);
      return { bytes: signature.length, status, fields: fieldsOf(scheme, signature) };
    }
    return [await sign(), await sign()];
  }

  return { withoutBasename: await signTwice(undefined), withBasename: await signTwice(named) };
}
