import { createPool, type Pool } from "../../runtime/pool/pool.js";
import type { PoolOptions } from "../../runtime/pool/types.js";
import { WASM_FILES } from "../core.js";
import { DAA_LISTS } from "../lists.js";
import { checkOptions } from "../options.js";
import {
  createVerifier,
  VERIFIER_OPTIONS,
  type VerifierLists,
  type VerifierOptions,
  type VerifyOptions,
} from "../verifier.js";
import workerSource from "./worker.js?worker";

export interface VerifierPoolOptions extends VerifierOptions, PoolOptions {}

export type VerifierPool = Pool<VerifierLists, VerifyOptions>;

/** Enough to share out the pairings, and few enough that no verdict waits long for the others. */
const BATCH_SIZE = 32;

/**
 * Starts a verifier on every core, or on the calling thread where workers are forbidden. Signatures
 * that wait are verified in batches. Rejects as `createVerifier` does.
 *
 * @example
 * const pool = await createVerifierPool({ group, ca, privRl });
 * if ((await pool.verify(signature, message, { nonce })).status !== "valid") deny();
 */
export function createVerifierPool(options: VerifierPoolOptions): Promise<VerifierPool> {
  const scheme = {
    wasmFiles: WASM_FILES,
    workerSource,
    batchSize: BATCH_SIZE,
    optionNames: VERIFIER_OPTIONS,
    listNames: DAA_LISTS,
    checkOptions,
    createVerifier,
  };
  return createPool(scheme, options);
}
