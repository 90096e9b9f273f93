/** A proof of the key, from TPM2_Commit and TPM2_Sign: see core/include/anonattest/daa/tpm.h. */

import { PROOF_BYTES } from "../../constants/daa.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import { AnonattestError } from "../../errors.js";
import type { DaaWorkspace } from "../core.js";
import { baseOf } from "../group.js";
import { commit, type HashedPoint, sign } from "./commands.js";
import type { Connection } from "./connection.js";
import { encode, u32, yOf } from "./marshal.js";

export interface Statement {
  /** The point of which a multiple by the key is known. */
  readonly base: Uint8Array;
  readonly hashed?: HashedPoint | undefined;
  /** What to sign, given E, and with a basename then L and K. */
  digestOf(commitment: Uint8Array): Uint8Array;
}

/** A TPM hashes at most 128 bytes to a point, of which four are a counter. */
const MAX_BASENAME_BYTES = 124;
/** One nonce in 256 is short, so a sound TPM fails this often with probability 2^-128. */
const MAX_ATTEMPTS = 16;

export function hashBasename(workspace: DaaWorkspace, basename: Uint8Array): HashedPoint {
  if (basename.length > MAX_BASENAME_BYTES) {
    const explanation = `a TPM takes at most ${MAX_BASENAME_BYTES} bytes, but this has ${basename.length}`;
    throw new AnonattestError("tpm-basename", { input: "basename", explanation });
  }
  const { base, counter } = baseOf(workspace, basename);
  const littleEndianCounter = u32(counter).reverse();
  return { s2: encode(littleEndianCounter, basename), y: yOf(base) };
}

function proofOf(workspace: DaaWorkspace, digest: Uint8Array, nonce: Uint8Array, s: Uint8Array) {
  return workspace.call([], (core) => {
    const proof = workspace.reserve(PROOF_BYTES);
    core.anonattest_daa_tpm_proof(
      proof,
      workspace.put(digest),
      workspace.put(nonce),
      workspace.put(s),
    );
    return workspace.take(proof, PROOF_BYTES);
  });
}

/** Gives c, s and n, and with a basename K. They are not checked yet. */
export async function proveWithTpm(
  workspace: DaaWorkspace,
  connection: Connection,
  { base, hashed, digestOf }: Statement,
): Promise<Uint8Array> {
  const { handle } = await connection.signingKey();
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { K, L, E, count } = await connection.run(commit(handle, base, hashed));
    const digest = digestOf(hashed ? encode(E, L, K) : E);
    const { nonce, s } = await connection.run(sign(handle, digest, count));
    // The TPM hashed its nonce without leading zeros, where a verifier will hash all 32 bytes.
    if (nonce.length < SCALAR_BYTES) continue;
    return encode(proofOf(workspace, digest, nonce, s), hashed ? K : []);
  }
  throw new AnonattestError("tpm-reply", {
    explanation: `the TPM signed ${MAX_ATTEMPTS} times without a nonce of ${SCALAR_BYTES} bytes`,
    hint: "its form of ECDAA cannot make these signatures: update its firmware, or use another TPM",
  });
}
