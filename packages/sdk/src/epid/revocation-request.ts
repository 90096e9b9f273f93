/** The files that Intel's revokekey, revokesig and revokegrp write for an issuer. */

import { toHex } from "../bytes.js";
import { GID_BYTES } from "../constants/epid.js";
import { AnonattestError } from "../errors.js";
import { epidMatchesOf, splitSignatureRequest } from "../files/epid-layouts.js";
import type { FileKind } from "../files/kinds.js";
import { type Bytes, toBytes } from "../inputs.js";
import { LIMITS } from "../limits.js";

/** One record. `groupId` is in hex, and the bytes are views of the file. */
export type RevocationRequest = { groupId: string } & (
  | { list: "privRl"; key: Uint8Array }
  | { list: "sigRl"; signature: Uint8Array; message: Uint8Array }
  | { list: "groupRl"; reasonCode: number }
);

type Reader = (groupId: string, record: Uint8Array) => RevocationRequest;

const READERS: Partial<Record<FileKind, Reader>> = {
  keyRevocationRequest: (groupId, key) => ({ groupId, list: "privRl", key }),
  signatureRevocationRequest: (groupId, record) => ({
    groupId,
    list: "sigRl",
    ...splitSignatureRequest(record),
  }),
  groupRevocationRequest: (groupId, record) => ({
    groupId,
    list: "groupRl",
    reasonCode: record[GID_BYTES] as number,
  }),
};

/**
 * The records of a request. Nothing in them is verified, and nobody has signed the file.
 *
 * @example
 * for (const request of readRevocationRequest(file)) console.log(request.list, request.groupId);
 */
export function readRevocationRequest(file: Bytes): RevocationRequest[] {
  const input = "request";
  for (const { kind, records } of epidMatchesOf(toBytes(file, input, LIMITS.privRl))) {
    const read = READERS[kind];
    if (!read || !records) continue;
    return Array.from({ length: records.count }, (_, index) => {
      const record = records.at(index);
      return read(toHex(record.subarray(0, GID_BYTES)), record);
    });
  }
  throw new AnonattestError("file-header", {
    input,
    explanation: "this is not a whole request to revoke keys, signatures or groups",
    hint: "give the file that Intel's revokekey, revokesig or revokegrp wrote",
  });
}
