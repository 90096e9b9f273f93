/** What each kind of ECC-DAA file shows. The core reads, and judges, all that it can. */

import { concat, toHex } from "../../bytes.js";
import { publicKeyOf, toCertificate } from "../../ca.js";
import { GROUP_ID_BYTES, SIZES } from "../../constants/daa.js";
import { LIST_KINDS, SCALAR_BYTES } from "../../constants/shared.js";
import type { Curve } from "../../curves.js";
import { AnonattestError } from "../../errors.js";
import { hexFieldsOf, sized } from "../../files/fields.js";
import { fileHeaderOf } from "../../files/header.js";
import { checkHeader, type Examination, type FileReport } from "../../files/inspect.js";
import type { FileKind } from "../../files/kinds.js";
import { readList, reserveList } from "../../lists/structs.js";
import { NULL } from "../../runtime/workspace.js";
import { check } from "../check.js";
import type { Core } from "../core.js";
import { Group } from "../group.js";
import { fingerprintOf, readHello } from "../join-messages.js";
import type { DaaListKind } from "../lists.js";
import { readStored } from "../stored.js";

/** Adds to the report as it goes, and throws an `AnonattestError` where the file is not sound. */
type Reader = (report: FileReport, file: Examination<Core>) => void | Promise<void>;

/** Where a kind's purpose differs from that of EPID's. */
const PURPOSES: Partial<Record<FileKind, string>> = {
  privRl:
    "The rogue list: leaked keys. A verifier refuses their signatures, and an issuer their joins",
  signature: "It holds neither its group, nor its message and nonce: verifying needs them",
  joinRequest: "A device's proof of its key on an issuer's text, for which it gets a credential",
  credential: "An issuer's answer to a join. With the secret key it forms a member key",
};

/** A credential cannot sign, but its issuer would recognise it. */
const SECRET_KINDS: readonly FileKind[] = [
  "key",
  "issuerKey",
  "secret",
  "credential",
  "hostState",
  "pendingJoin",
  "membership",
];

function signatureFieldsOf(body: Uint8Array, curve: Curve): Record<string, string> {
  const { POINT_BYTES } = SIZES[curve];
  return hexFieldsOf(body, {
    ...sized(SCALAR_BYTES, "c", "s"),
    ...sized(POINT_BYTES, "R", "S", "T", "W"),
    n: SCALAR_BYTES,
    K: POINT_BYTES,
  });
}

const readRevocationList: Reader = (report, { workspace, bytes, match }) => {
  const kind = LIST_KINDS[match.kind as DaaListKind];
  workspace.call([], (core) => {
    const list = reserveList(workspace);
    const file = workspace.put(bytes);
    const putFile = () => workspace.putWords(file, bytes.length);
    check(core.anonattest_daa_list_open_unchecked(list, kind, putFile()));
    const { version, count, gid, base } = readList(workspace, list);
    report.count = count;
    if (gid !== NULL)
      Object.assign(report, { groupId: toHex(workspace.view(gid, GROUP_ID_BYTES)), version });
    if (base !== NULL)
      report.base = toHex(workspace.view(base, SIZES[workspace.curve].POINT_BYTES));
    check(core.anonattest_daa_list_open(list, kind, putFile(), NULL, NULL));
  });
};

const READERS: Partial<Record<FileKind, Reader>> = {
  group(report, { workspace, bytes }) {
    const { hexId, bare, key } = new Group(workspace, { group: bytes });
    Object.assign(report, { groupId: hexId, proven: bare.length > key.length });
  },
  ca(report, { workspace, bytes }) {
    toCertificate(workspace, bytes, "daa");
    report.publicKey = publicKeyOf(bytes);
  },
  privRl: readRevocationList,
  verifierRl: readRevocationList,
  signature(report, { workspace: { curve }, bytes, showFields }) {
    const { FILE_HEADER_BYTES, SIGNATURE_BYTES } = SIZES[curve];
    if (showFields) report.fields = signatureFieldsOf(bytes.subarray(FILE_HEADER_BYTES), curve);
    if (bytes.length > SIGNATURE_BYTES) report.pseudonym = toHex(bytes.subarray(SIGNATURE_BYTES));
  },
  key(report, { workspace, bytes }) {
    report.groupId = toHex(readStored("key", bytes, "file", workspace).groupId);
  },
  hostState(report, { workspace, bytes }) {
    report.groupId = toHex(readStored("hostState", bytes, "file", workspace).groupId);
  },
  credential(report, { workspace, bytes }) {
    report.proven = bytes.length === SIZES[workspace.curve].ISSUED_BYTES;
  },
  async joinHello(report, { workspace, bytes }) {
    const key = readHello(workspace, bytes);
    report.endorsementKey = { kind: key.kind, fingerprint: await fingerprintOf(key.bytes) };
  },
  async endorsementKey(report, { workspace, bytes }) {
    // The core reads one only in a hello, in which its point may stand for the signing key too.
    const header = fileHeaderOf("daa", "joinHello", workspace.curve);
    const hello = concat([header, bytes.subarray(header.length), bytes]);
    try {
      readHello(workspace, hello);
    } catch (cause) {
      throw new AnonattestError("endorsement-key", {
        cause,
        hint: "fetch it from the signer again",
      });
    }
    report.endorsementKey = { kind: "bls12-381", fingerprint: await fingerprintOf(bytes) };
  },
};

function secretsOf(bytes: Uint8Array, kind: FileKind, curve: Curve): Record<string, string> {
  const body = bytes.subarray(SIZES[curve].FILE_HEADER_BYTES);
  if (kind === "issuerKey") return hexFieldsOf(body, sized(SCALAR_BYTES, "x", "y"));
  if (kind === "hostState")
    return { credential: toHex(readStored(kind, bytes, "file", { curve }).credential) };
  if (kind !== "key") return { value: toHex(body) };
  const { secret, credential } = readStored(kind, bytes, "file", { curve });
  return { sk: toHex(secret), credential: toHex(credential) };
}

export const examine: Reader = async (report, file) => {
  const { kind } = file.match;
  if (report.purpose) report.purpose = PURPOSES[kind] ?? report.purpose;
  report.secret = SECRET_KINDS.includes(kind);
  checkHeader(file);
  await READERS[kind]?.(report, file);
  if (report.secret && file.showSecrets)
    report.secrets = secretsOf(file.bytes, kind, file.workspace.curve);
};
