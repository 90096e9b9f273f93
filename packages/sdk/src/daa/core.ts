/** The functions of core/include/anonattest/daa that the SDK calls. */

import bls12381 from "../../../../wasm/prebuilt/daa-bls12-381.wasm?lazy";
import fp256bn from "../../../../wasm/prebuilt/daa-fp256bn.wasm";
import type { ListFunctions } from "../lists/format.js";
import type { Bool, CaCore, Result, Span } from "../runtime/abi.js";
import { lazyWorkspaces } from "../runtime/load.js";
import type { Address, Workspace } from "../runtime/workspace.js";

export interface Core extends CaCore {
  anonattest_daa_hash_basename(base: Address, counter: Address, basename: Span): Result;

  anonattest_daa_group_size(): number;
  anonattest_daa_group_load(group: Address, size: number, file: Span, ca: Span): Result;
  anonattest_daa_group_id(group: Address): Address;
  anonattest_daa_group_key(group: Address): Address;
  anonattest_daa_group_is_proven(group: Address): Bool;
  anonattest_daa_group_sign(
    file: Address,
    group: Address,
    caSecret: Address,
    entropy: Address,
  ): Result;

  anonattest_daa_list_open: ListFunctions["open"];
  anonattest_daa_list_open_after: ListFunctions["openAfter"];
  anonattest_daa_list_open_unchecked: ListFunctions["openUnchecked"];
  anonattest_daa_list_check_update: ListFunctions["checkUpdate"];
  anonattest_daa_list_size(kind: number, count: number): number;
  anonattest_daa_list_sign_unchecked(
    file: Address,
    size: number,
    list: Address,
    caSecret: Address,
    entropy: Address,
  ): Result;

  anonattest_daa_group_create(file: Address, issuerKey: Address, entropy: Address): Result;
  anonattest_daa_issuer_size(): number;
  anonattest_daa_issuer_load(issuer: Address, size: number, group: Address, key: Span): Result;
  anonattest_daa_hello_read(endorsementKey: Span, hello: Span): Result;
  anonattest_daa_issuer_challenge(
    challenge: Address,
    pending: Address,
    issuer: Address,
    hello: Span,
    entropy: Address,
  ): Result;
  anonattest_daa_issue_credential(
    issued: Address,
    pending: Address,
    issuer: Address,
    response: Span,
    rogueList: Address,
    entropy: Address,
  ): Result;
  anonattest_daa_issue_for_request(
    issued: Address,
    issuer: Address,
    request: Span,
    text: Span,
    rogueList: Address,
    entropy: Address,
  ): Result;
  anonattest_daa_issue_key(
    key: Address,
    issued: Address,
    issuer: Address,
    entropy: Address,
  ): Result;

  anonattest_daa_secret_create(secret: Address, entropy: Address): Result;
  anonattest_daa_issuer_id(id: Address, issuerName: Span): void;
  anonattest_daa_derive_key(key: Address, seed: Address, issuerName: Span, counter: number): Result;
  anonattest_daa_signer_hello(hello: Address, key: Address, endorsementKey: Address): Result;
  anonattest_daa_signer_respond(
    response: Address,
    key: Address,
    endorsementKey: Address,
    groupKey: Address,
    challenge: Span,
    entropy: Address,
  ): Result;
  anonattest_daa_signer_request(
    request: Address,
    key: Address,
    text: Span,
    entropy: Address,
  ): Result;
  anonattest_daa_signer_accept(
    membership: Address,
    key: Address,
    groupKey: Address,
    credential: Span,
  ): Result;
  anonattest_daa_signer_prove(
    proof: Address,
    membership: Address,
    blinding: Address,
    message: Address,
    entropy: Address,
  ): Result;

  anonattest_daa_credential_check(
    group: Address,
    credential: Span,
    hello: Span,
    entropy: Address,
  ): Result;
  anonattest_daa_randomize(
    randomized: Address,
    blinding: Address,
    credential: Address,
    entropy: Address,
  ): Result;
  anonattest_daa_assemble(
    signature: Address,
    randomized: Address,
    proof: Span,
    groupId: Address,
    message: Address,
  ): Result;
  anonattest_daa_sign(
    signature: Address,
    membership: Address,
    credential: Address,
    message: Address,
    entropy: Address,
  ): Result;

  anonattest_daa_tpm_join_digest(
    digest: Address,
    group: Address,
    hello: Span,
    challenge: Span,
    commitment: Address,
  ): Result;
  anonattest_daa_tpm_sign_digest(
    digest: Address,
    randomized: Address,
    commitment: Span,
    groupId: Address,
    message: Address,
  ): Result;
  anonattest_daa_tpm_proof(proof: Address, digest: Address, nonce: Address, s: Address): void;
  anonattest_daa_tpm_join_response(
    response: Address,
    group: Address,
    hello: Span,
    challenge: Span,
    proof: Address,
    macKey: Address,
  ): Result;

  anonattest_daa_scratch_size: ListFunctions["scratchSize"];
  anonattest_daa_index_size: ListFunctions["indexSize"];
  anonattest_daa_index_build: ListFunctions["buildIndex"];
  anonattest_daa_verify(
    report: Address,
    verifier: Address,
    claim: Address,
    entropy: Address,
  ): Result;
  anonattest_daa_batch_size(count: number): number;
  anonattest_daa_verify_batch(
    reports: Address,
    memory: Address,
    size: number,
    verifier: Address,
    claims: Address,
    count: number,
    entropy: Address,
  ): Result;
}

export type DaaWorkspace = Workspace<Core>;

export const WASM_FILES = { fp256bn, "bls12-381": bls12381 };

export const { withWorkspace, loadedWorkspace } = lazyWorkspaces<Core>(WASM_FILES);
