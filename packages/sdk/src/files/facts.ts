/** What each kind of file shows. The core reads, and judges, all that it can. */

import {
  COMPRESSED_KEY_BYTES,
  GID_BYTES,
  HASHES,
  LIST_KINDS,
  namesOf,
  POINT_BYTES,
  SPLIT_REQUEST_BYTES,
} from "../epid/constants.js";
import type { Core, EpidWorkspace } from "../epid/core.js";
import type { Hash } from "../epid/issuer.js";
import { readList, readSignatureInfo, reserveList, reserveSignatureInfo } from "../epid/structs.js";
import { AnonattestError, check } from "../errors.js";
import { toHex } from "../hex.js";
import { OK, reasonOf } from "../results.js";
import { NULL } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";
import type { FileKind } from "./kinds.js";
import { HEADER_BYTES, HEADER_TYPES, type Match, type Records } from "./layouts.js";

/** Each is present for the kinds that have it. Bytes are in hex. */
export interface FileFacts {
  groupId?: string;
  /** The hash that the group id names. */
  hash?: Hash;
  /** Of a list. */
  version?: number;
  /** The entries of a list, or the records of a request or bulk file. */
  count?: number;
  /** The first 100 groups that a GroupRL, a request or a bulk file names. */
  groupIds?: string[];
  /** Of a signature or join request: whether a TPM 2.0 could hold the key. */
  split?: boolean;
  compressed?: boolean;
  /** The version of the SigRL that a signature was made against, or 0. */
  sigRlVersion?: number;
  proofCount?: number;
  /** The point B of a signature or VerifierRL. */
  base?: string;
  /** A signature's point K. Anyone can copy it: only verifying shows that it is the signer's. */
  pseudonym?: string;
  /** Of a CA: x, then y. */
  publicKey?: string;
  selfSigned?: boolean;
}

/** @internal Adds to `facts` as it goes, and throws an `AnonattestError` where the file is not sound. */
type Reader = (facts: FileFacts, file: Examined) => void;

/** @internal */
interface Examined {
  readonly workspace: EpidWorkspace;
  readonly core: Core;
  readonly bytes: Uint8Array;
  readonly match: Match;
}

export const SHOWN_RECORDS = 100;

function addGroupId(facts: FileFacts, start: Uint8Array): void {
  facts.groupId = toHex(start.subarray(0, GID_BYTES));
  const hash = namesOf(HASHES).find((name) => HASHES[name] === ((start[1] ?? 0) & 0x0f));
  if (hash) facts.hash = hash;
}

function addGroupIds(facts: FileFacts, { count, at }: Records, offset = 0): void {
  const ids = new Set<string>();
  for (let index = 0; index < count && ids.size < SHOWN_RECORDS; index++) {
    ids.add(toHex(at(index).subarray(offset, offset + GID_BYTES)));
  }
  facts.count = count;
  facts.groupIds = [...ids];
}

const readGroup: Reader = (facts, { workspace, core, bytes, match }) => {
  addGroupId(facts, bytes.subarray(match.signed === false ? 0 : HEADER_BYTES));
  const size = core.anonattest_epid_group_size();
  const group = workspace.reserve(size);
  check(core.anonattest_epid_group_load(group, size, workspace.putSpan(bytes), NULL));
};

const readCertificate: Reader = (facts, { workspace, core, bytes }) => {
  const body = workspace.putWords(NULL, 0);
  const [file, ca] = [workspace.putSpan(bytes), workspace.putSpan(bytes)];
  const result = core.anonattest_file_open(body, HEADER_TYPES.ca, file, ca);
  if (reasonOf(result) !== "ca-signature") check(result);
  facts.publicKey = toHex(bytes.subarray(HEADER_BYTES, HEADER_BYTES + POINT_BYTES));
  facts.selfSigned = result === OK;
};

const readRevocationList: Reader = (facts, { workspace, core, bytes, match }) => {
  const kind = LIST_KINDS[match.kind as ListKind];
  const list = reserveList(workspace);
  const file = workspace.put(bytes);
  const span = () => workspace.putWords(file, bytes.length);
  check(core.anonattest_epid_list_open_unchecked(list, kind, span()));
  const { version, count, gid, base, entries } = readList(workspace, list);
  if (gid !== NULL) addGroupId(facts, workspace.view(gid, GID_BYTES));
  Object.assign(facts, { version, count });
  if (base !== NULL) facts.base = toHex(workspace.view(base, POINT_BYTES));
  if (match.kind === "groupRl") {
    addGroupIds(facts, { count, at: (i) => workspace.view(entries + i * GID_BYTES, GID_BYTES) });
  }
  check(core.anonattest_epid_list_open(list, kind, span(), NULL, NULL));
};

const readSignature: Reader = (facts, { workspace, core, bytes }) => {
  const info = reserveSignatureInfo(workspace);
  check(core.anonattest_epid_signature_read(info, workspace.putSpan(bytes)));
  const { split, sigRlVersion, proofCount, base, pseudonym } = readSignatureInfo(workspace, info);
  Object.assign(facts, { split, sigRlVersion, proofCount });
  facts.base = toHex(workspace.view(base, POINT_BYTES));
  facts.pseudonym = toHex(workspace.view(pseudonym, POINT_BYTES));
};

const readGroupId: Reader = (facts, { bytes }) => addGroupId(facts, bytes);

const readRecords: Reader = (facts, { match: { kind, records } }) => {
  if (!records) throw new AnonattestError("file-size");
  addGroupIds(facts, records, kind === "bulkGroups" ? HEADER_BYTES : 0);
  if (kind === "bulkKeys") facts.compressed = records.at(0).length === COMPRESSED_KEY_BYTES;
};

/** @internal */
export const READERS: Record<FileKind, Reader | undefined> = {
  group: readGroup,
  ca: readCertificate,
  privRl: readRevocationList,
  sigRl: readRevocationList,
  groupRl: readRevocationList,
  verifierRl: readRevocationList,
  signature: readSignature,
  key(facts, { bytes }) {
    addGroupId(facts, bytes);
    facts.compressed = bytes.length === COMPRESSED_KEY_BYTES;
  },
  issuerKey: readGroupId,
  secret: undefined,
  joinRequest(facts, { bytes }) {
    facts.split = bytes.length === SPLIT_REQUEST_BYTES;
  },
  credential: readGroupId,
  memberPrecomputation: undefined,
  verifierPrecomputation: readGroupId,
  keyRevocationRequest: readRecords,
  signatureRevocationRequest: readRecords,
  groupRevocationRequest: readRecords,
  bulkGroups: readRecords,
  bulkKeys: readRecords,
};
