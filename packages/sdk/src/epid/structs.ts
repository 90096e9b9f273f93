/** The core's public structures as rows of words. wasm/src/epid.c asserts each layout. */

import { type Address, NULL } from "../runtime/workspace.js";
import type { Core, EpidWorkspace } from "./core.js";

const SIGNATURE_INFO_WORDS = 5;

export interface Scratch {
  address: Address;
  size: number;
}

export function reserveScratch(workspace: EpidWorkspace, core: Core): Scratch {
  const size = core.anonattest_epid_scratch_size();
  return { address: workspace.reserve(size), size };
}

interface VerifierFields {
  group: Address;
  tables?: Address;
  base: Address;
  privRl?: Address;
  sigRl?: Address;
  groupRl?: Address;
  verifierRl: Address;
  listsFirst?: boolean;
  scratch?: Scratch | undefined;
}

export function putVerifier(workspace: EpidWorkspace, fields: VerifierFields): Address {
  return workspace.putWords(
    fields.group,
    fields.tables ?? NULL,
    fields.base,
    fields.privRl ?? NULL,
    fields.sigRl ?? NULL,
    fields.groupRl ?? NULL,
    fields.verifierRl,
    fields.listsFirst ? 1 : 0,
    fields.scratch?.address ?? NULL,
    fields.scratch?.size ?? 0,
  );
}

export function putEmptyReport(workspace: EpidWorkspace): Address {
  return workspace.putWords(0, 0);
}

export function readReport(workspace: EpidWorkspace, report: Address) {
  return { listsChecked: workspace.word(report, 0), entry: workspace.word(report, 1) };
}

interface SignerFields {
  member: Address;
  tables: Address;
  sigRl: Address;
  basename: Address;
}

export function putSigner(workspace: EpidWorkspace, fields: SignerFields): Address {
  return workspace.putWords(fields.member, fields.tables, fields.sigRl, fields.basename);
}

export function reserveSignatureInfo(workspace: EpidWorkspace): Address {
  return workspace.reserveWords(SIGNATURE_INFO_WORDS);
}

export function readSignatureInfo(workspace: EpidWorkspace, info: Address) {
  return {
    split: (workspace.word(info, 0) & 0xff) !== 0, // the rest of the word is padding
    sigRlVersion: workspace.word(info, 1),
    proofCount: workspace.word(info, 2),
    base: workspace.word(info, 3),
    pseudonym: workspace.word(info, 4),
  };
}
