import { LIST_NAMES } from "../../constants/shared.js";
import { checkOptions } from "../../inputs.js";
import { createPool, type Pool } from "../../runtime/pool/pool.js";
import type { PoolOptions } from "../../runtime/pool/types.js";
import { WASM_FILES } from "../core.js";
import {
  createVerifier,
  VERIFIER_OPTIONS,
  type VerifierLists,
  type VerifierOptions,
} from "../verifier.js";
import workerSource from "./worker.js?worker";

export interface VerifierPoolOptions extends VerifierOptions, PoolOptions {}

export type VerifierPool = Pool<VerifierLists>;

/**
 * Starts a verifier on every core, or on the calling thread where workers are forbidden. Rejects
 * as `createVerifier` does.
 *
 * @example
 * const pool = await createVerifierPool({ group, ca, sigRl });
 * if ((await pool.verify(signature, message)).status !== "valid") deny();
 */
export function createVerifierPool(options: VerifierPoolOptions): Promise<VerifierPool> {
  const scheme = {
    wasmFiles: WASM_FILES,
    workerSource,
    optionNames: VERIFIER_OPTIONS,
    listNames: LIST_NAMES,
    checkOptions,
    createVerifier,
  };
  return createPool(scheme, options);
}
