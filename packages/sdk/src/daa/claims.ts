/** One call of the core's verifier. wasm/src/daa.c asserts the layouts of its structures. */

import type { ListsInForce } from "../lists/in-force.js";
import { type Address, NULL } from "../runtime/workspace.js";
import { check } from "./check.js";
import type { Core, DaaWorkspace } from "./core.js";
import type { Group } from "./group.js";
import { messageWords } from "./message.js";
import type { SignerMessage } from "./secure-signer.js";

export interface Claim {
  readonly signature: Uint8Array;
  readonly message: SignerMessage;
}

export interface Report {
  readonly result: number;
  readonly listsChecked: number;
  readonly entry: number;
}

const REPORT_WORDS = 3;
/** These bound the memory of one call. By then a claim's share of the pairings is negligible. */
const CLAIMS_PER_CALL = 512;
const BYTES_PER_CALL = 16 << 20;

function putVerifier(group: Group, core: Core, lists: ListsInForce<Core>): Address {
  const { workspace, prepared } = group;
  const scratchSize = lists.has("privRl") ? core.anonattest_daa_scratch_size() : 0;
  return workspace.putWords(
    prepared.address,
    lists.open("privRl", core),
    lists.open("verifierRl", core),
    lists.has("privRl") ? workspace.reserve(scratchSize) : NULL,
    scratchSize,
  );
}

function putClaims(workspace: DaaWorkspace, claims: readonly Claim[]): Address {
  const basenameAt = workspace.put(claims[0]?.message.basename);
  const words: number[] = [];
  for (const { signature, message } of claims) {
    words.push(
      workspace.put(signature),
      signature.length,
      ...messageWords(workspace, message, basenameAt),
    );
  }
  return workspace.putWords(...words);
}

function readReport(workspace: DaaWorkspace, reports: Address, index: number): Report {
  const field = (offset: number) => workspace.word(reports, REPORT_WORDS * index + offset);
  return { result: field(0), listsChecked: field(1), entry: field(2) };
}

function verifyTogether(
  group: Group,
  lists: ListsInForce<Core>,
  claims: readonly Claim[],
): Report[] {
  const { workspace, prepared } = group;
  const count = claims.length;
  return workspace.call([prepared, ...lists.use()], (core) => {
    const verifier = putVerifier(group, core, lists);
    const claimsAt = putClaims(workspace, claims);
    const reports = workspace.reserveWords(REPORT_WORDS * count);
    // The weights also depend on the signatures, so entropy that repeats helps no forger.
    const entropy = workspace.putEntropy({ isHedged: true });
    if (count === 1) {
      const result = core.anonattest_daa_verify(reports, verifier, claimsAt, entropy);
      return [{ ...readReport(workspace, reports, 0), result }];
    }
    const size = core.anonattest_daa_batch_size(count);
    const memory = workspace.reserve(size);
    check(
      core.anonattest_daa_verify_batch(reports, memory, size, verifier, claimsAt, count, entropy),
    );
    return claims.map((_, index) => readReport(workspace, reports, index));
  });
}

/** A report for each claim, in order. All have the same basename. */
export function verifyClaims(
  group: Group,
  lists: ListsInForce<Core>,
  claims: readonly Claim[],
): Report[] {
  const reports: Report[] = [];
  let bytes = 0;
  for (const [index, { signature, message }] of claims.entries()) {
    bytes += signature.length + message.payload.length + message.nonce.length;
    const end = index + 1;
    if (end < claims.length && end - reports.length < CLAIMS_PER_CALL && bytes < BYTES_PER_CALL)
      continue;
    reports.push(...verifyTogether(group, lists, claims.slice(reports.length, end)));
    bytes = 0;
  }
  return reports;
}
