/** Signatures from the firmware, with and without a basename, as a verifier sees them. */

import { type Snapshot, toUtf8, type VerdictStatus } from "@anonattest/api";
import type { LoadedKey } from "@anonattest/client";
import { loadScheme, openVerifier } from "../workers/schemes.js";
import { READING } from "./device.js";

export interface SeenSignature {
  bytes: number;
  status: VerdictStatus;
  /** In hex, in the order of the file. */
  fields: Record<string, string>;
}

export type SignaturePair = [SeenSignature, SeenSignature];
export type Comparison = Record<"withoutBasename" | "withBasename", SignaturePair>;

function verifierOf(snapshot: Snapshot, basename: Uint8Array | undefined) {
  const { scheme, publicKey: group, ca, privRl, sigRl, groupRl } = snapshot;
  const verifierRl = basename && snapshot.verifierRl;
  return openVerifier(scheme, { group, ca, basename, privRl, sigRl, groupRl, verifierRl });
}

/** All four are on one message, and are checked here against the group's lists. */
export async function compare(key: LoadedKey, snapshot: Snapshot, named: Uint8Array) {
  const { scheme, sigRl: file, versions } = snapshot;
  const sigRl = file && { file, version: versions.sigRl ?? 0 };
  const message = toUtf8(READING);
  const { inspectFile } = await loadScheme(scheme);

  async function signTwice(basename: Uint8Array | undefined): Promise<SignaturePair> {
    const verifier = await verifierOf(snapshot, basename);
    async function sign(): Promise<SeenSignature> {
      const signature = await key.sign({ message, basename, sigRl });
      const { status } = verifier.verify({ signature, message });
      const { fields = {} } = await inspectFile(signature, { showFields: true });
      return { bytes: signature.length, status, fields };
    }
    return [await sign(), await sign()];
  }

  return { withoutBasename: await signTwice(undefined), withBasename: await signTwice(named) };
}
