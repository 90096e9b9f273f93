/** What each kind of EPID file shows. The core reads, and judges, all that it can. */

import { toHex } from "../../bytes.js";
import { publicKeyOf } from "../../ca.js";
import { check } from "../../check.js";
import {
  COMPRESSED_KEY_BYTES,
  GID_BYTES,
  HASHES,
  SIZES,
  SPLIT_REQUEST_BYTES,
} from "../../constants/epid.js";
import { LIST_KINDS, namesOf } from "../../constants/shared.js";
import { AnonattestError } from "../../errors.js";
import { HEADER_BYTES, HEADER_TYPES } from "../../files/epid-layouts.js";
import type { FileFacts } from "../../files/facts.js";
import { checkHeader, type Examination, type FileReport } from "../../files/inspect.js";
import type { FileKind } from "../../files/kinds.js";
import type { Records } from "../../files/match.js";
import { readList, reserveList } from "../../lists/structs.js";
import { OK, reasonOf } from "../../results.js";
import { NULL } from "../../runtime/workspace.js";
import type { ListKind } from "../../verdict.js";
import type { Core } from "../core.js";
import { readSignatureInfo, reserveSignatureInfo } from "../structs.js";
import { SECRET_KINDS, SHOWN_RECORDS, secretsOf } from "./secrets.js";
import { signatureFieldsOf } from "./signature-fields.js";

/** Adds to `facts` as it goes, and throws an `AnonattestError` where the file is not sound. */
type Reader = (facts: FileFacts, file: Examined) => void;

interface Examined extends Examination<Core> {
  readonly core: Core;
  /** The file after the header of BLS12-381, if it has that. */
  readonly body: Uint8Array;
}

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

const readGroup: Reader = (facts, { workspace, core, bytes, body, match }) => {
  const hasIntelHeader = workspace.curve === "fp256bn" && match.signed !== false;
  addGroupId(facts, body.subarray(hasIntelHeader ? HEADER_BYTES : 0));
  const size = core.anonattest_epid_group_size();
  const group = workspace.reserve(size);
  check(core.anonattest_epid_group_load(group, size, workspace.putSpan(bytes), NULL));
};

const readCertificate: Reader = (facts, { workspace, core, bytes }) => {
  const body = workspace.putWords(NULL, 0);
  const [file, ca] = [workspace.putSpan(bytes), workspace.putSpan(bytes)];
  const result = core.anonattest_file_open(body, HEADER_TYPES.ca, file, ca);
  if (reasonOf(result) !== "ca-signature") check(result);
  facts.publicKey = publicKeyOf(bytes);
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
  if (base !== NULL) facts.base = toHex(workspace.view(base, SIZES[workspace.curve].POINT_BYTES));
  if (match.kind === "groupRl") {
    addGroupIds(facts, { count, at: (i) => workspace.view(entries + i * GID_BYTES, GID_BYTES) });
  }
  check(core.anonattest_epid_list_open(list, kind, span(), NULL, NULL));
};

const readSignature: Reader = (facts, { workspace, core, bytes, body, showFields }) => {
  const info = reserveSignatureInfo(workspace);
  check(core.anonattest_epid_signature_read(info, workspace.putSpan(bytes)));
  const { split, sigRlVersion, proofCount, base, pseudonym } = readSignatureInfo(workspace, info);
  Object.assign(facts, { split, sigRlVersion, proofCount });
  facts.base = toHex(workspace.view(base, SIZES[workspace.curve].POINT_BYTES));
  facts.pseudonym = toHex(workspace.view(pseudonym, SIZES[workspace.curve].POINT_BYTES));
  if (!showFields) return;
  Object.assign(
    facts,
    signatureFieldsOf(body, workspace.curve, split, Math.min(proofCount, SHOWN_RECORDS)),
  );
};

const readGroupId: Reader = (facts, { body }) => addGroupId(facts, body);

const readRecords: Reader = (facts, { match: { kind, records } }) => {
  if (!records) throw new AnonattestError("file-size");
  addGroupIds(facts, records, kind === "bulkGroups" ? HEADER_BYTES : 0);
  if (kind === "bulkKeys") facts.compressed = records.at(0).length === COMPRESSED_KEY_BYTES;
};

const READERS: Partial<Record<FileKind, Reader>> = {
  group: readGroup,
  ca: readCertificate,
  privRl: readRevocationList,
  sigRl: readRevocationList,
  groupRl: readRevocationList,
  verifierRl: readRevocationList,
  signature: readSignature,
  key(facts, { bytes, body }) {
    addGroupId(facts, body);
    facts.compressed = bytes.length === COMPRESSED_KEY_BYTES;
  },
  issuerKey: readGroupId,
  joinRequest(facts, { bytes }) {
    facts.split = bytes.length === SPLIT_REQUEST_BYTES;
  },
  credential: readGroupId,
  verifierPrecomputation: readGroupId,
  keyRevocationRequest: readRecords,
  signatureRevocationRequest: readRecords,
  groupRevocationRequest: readRecords,
  bulkGroups: readRecords,
  bulkKeys: readRecords,
};

export function examine(report: FileReport, file: Examination<Core>): void {
  const { workspace, bytes, match, showSecrets } = file;
  report.secret = SECRET_KINDS.includes(match.kind);
  checkHeader(file);
  const body = bytes.subarray(SIZES[workspace.curve].FILE_HEADER_BYTES);
  workspace.call([], (core) => READERS[match.kind]?.(report, { ...file, core, body }));
  if (report.secret && showSecrets) report.secrets = secretsOf(body, match, workspace.curve);
}
