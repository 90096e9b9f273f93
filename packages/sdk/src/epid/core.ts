/** The functions of core/include/anonattest that wasm/src/epid.exports names. */

import bls12381 from "../../../../wasm/prebuilt/epid-bls12-381.wasm?lazy";
import fp256bn from "../../../../wasm/prebuilt/epid-fp256bn.wasm";
import type { ListFunctions } from "../lists/format.js";
import type { Bool, CaCore, Result, Span } from "../runtime/abi.js";
import { lazyWorkspaces } from "../runtime/load.js";
import type { Address, Workspace } from "../runtime/workspace.js";

export interface Core extends CaCore {
  anonattest_ca_sign(
    file: Address,
    type: number,
    body: Span,
    secret: Address,
    entropy: Address,
  ): Result;
  anonattest_file_open(body: Span, type: number, file: Span, ca: Span): Result;

  anonattest_epid_group_size(): number;
  anonattest_epid_group_load(group: Address, size: number, file: Span, ca: Span): Result;
  anonattest_epid_group_id(group: Address): Address;
  anonattest_epid_hash_basename(base: Address, group: Address, basename: Span): Result;

  anonattest_epid_group_create(file: Address, key: Address, gid: Address, entropy: Address): Result;
  anonattest_epid_issuer_size(): number;
  anonattest_epid_issuer_load(issuer: Address, size: number, group: Address, key: Span): Result;
  anonattest_epid_issue_credential(
    credential: Address,
    issuer: Address,
    request: Span,
    nonce: Address,
    entropy: Address,
  ): Result;
  anonattest_epid_issue_key(key: Address, issuer: Address, split: Bool, entropy: Address): Result;
  anonattest_epid_issue_compressed_key(key: Address, issuer: Address, entropy: Address): Result;

  anonattest_epid_join_secret(secret: Address, entropy: Address): Result;
  anonattest_epid_join_request(
    request: Address,
    group: Address,
    split: Bool,
    secret: Address,
    nonce: Address,
    entropy: Address,
  ): Result;
  anonattest_epid_join_finish(
    key: Address,
    group: Address,
    secret: Address,
    credential: Span,
  ): Result;

  anonattest_epid_list_check_update: ListFunctions["checkUpdate"];
  anonattest_epid_list_entry_size(kind: number): number;
  anonattest_epid_list_open: ListFunctions["open"];
  anonattest_epid_list_open_after: ListFunctions["openAfter"];
  anonattest_epid_list_open_unchecked: ListFunctions["openUnchecked"];
  anonattest_epid_list_size(kind: number, count: number): number;
  anonattest_epid_list_write(file: Address, size: number, list: Address): Result;

  anonattest_epid_key_expand(full: Address, split: Address, group: Address, key: Span): Result;
  anonattest_epid_member_size(): number;
  anonattest_epid_member_load(
    member: Address,
    size: number,
    group: Address,
    key: Span,
    precomputation: Address,
  ): Result;
  anonattest_epid_member_is_split(member: Address): Bool;
  anonattest_epid_member_precomputation(precomputation: Address, member: Address): Result;
  anonattest_epid_member_tables_size(): number;
  anonattest_epid_member_tables_build(tables: Address, size: number, member: Address): Result;
  anonattest_epid_signature_size(signer: Address): number;
  anonattest_epid_sign(
    signature: Address,
    size: number,
    signer: Address,
    message: Span,
    entropy: Address,
  ): Result;
  anonattest_epid_presignature_size(): number;
  anonattest_epid_presign(
    presignature: Address,
    size: number,
    signer: Address,
    entropy: Address,
  ): Result;
  anonattest_epid_sign_presigned(
    signature: Address,
    size: number,
    presignature: Address,
    signer: Address,
    message: Span,
    entropy: Address,
  ): Result;

  anonattest_epid_signature_read(info: Address, signature: Span): Result;
  anonattest_epid_signatures_linked(first: Span, second: Span): Bool;

  anonattest_epid_scratch_size: ListFunctions["scratchSize"];
  anonattest_epid_index_size: ListFunctions["indexSize"];
  anonattest_epid_index_build: ListFunctions["buildIndex"];
  anonattest_epid_verifier_tables_size(): number;
  anonattest_epid_verifier_tables_build(tables: Address, size: number, group: Address): Result;
  anonattest_epid_verifier_check(verifier: Address): Result;
  anonattest_epid_verify(
    report: Address,
    verifier: Address,
    signature: Span,
    message: Span,
  ): Result;
  anonattest_epid_verifier_precomputation(precomputation: Address, group: Address): Result;
}

export type EpidWorkspace = Workspace<Core>;

export const WASM_FILES = { fp256bn, "bls12-381": bls12381 };

export const { withWorkspace, loadedWorkspace } = lazyWorkspaces<Core>(WASM_FILES);
