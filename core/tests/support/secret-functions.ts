// Which public functions take a secret. A new one does, until it is listed here: then both valgrind
// and the traces of the .wasm files must watch it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";

/** These see only public data, and may take variable time. */
export const PUBLIC_ONLY = `
  ca_check file_open status_of

  epid_group_id epid_group_load epid_hash_basename epid_index_build epid_list_check_update
  epid_list_open epid_list_open_after epid_list_open_unchecked epid_list_write epid_signature_read
  epid_signatures_linked epid_verifier_check epid_verifier_precomputation
  epid_verifier_tables_build epid_verify
  epid_group_size epid_index_size epid_issuer_size epid_list_entry_size epid_list_size
  epid_member_size epid_member_tables_size epid_presignature_size epid_scratch_size
  epid_verifier_tables_size

  daa_assemble daa_group_id daa_group_is_proven daa_group_key daa_group_load daa_hash_basename
  daa_hello_read daa_index_build daa_issuer_id daa_list_check_update daa_list_open
  daa_list_open_after daa_list_open_unchecked daa_signatures_linked daa_tpm_join_digest
  daa_tpm_proof daa_tpm_sign_digest daa_verify daa_verify_batch
  daa_batch_size daa_group_size daa_index_size daa_issuer_size daa_list_entry_size daa_list_size
  daa_scratch_size daa_signature_size`
  .trim()
  .split(/\s+/);

/** A function's name without the prefix of the library or the curve. */
export const shortName = (name) => name.replace(/^anonattest_(bls12_381_)?/, "");

export const takesSecret = (name) => !PUBLIC_ONLY.includes(name);

const HEADERS = join(ROOT, "core/include/anonattest");

/** The parameters of each function that the public headers declare, by its short name. */
export const DECLARED = new Map(
  readdirSync(HEADERS, { recursive: true })
    .filter((path) => path.endsWith(".h"))
    .map((path) => readFileSync(join(HEADERS, path), "utf8").replace(/\/\*.*?\*\//gs, ""))
    .flatMap((code) => [...code.matchAll(/\banonattest_(\w+)\(([^)]*)\)/g)])
    .map(([, name, parameters]) => [name, parameters]),
);
