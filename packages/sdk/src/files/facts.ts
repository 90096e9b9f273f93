import type { Hash } from "../constants/epid.js";
import type { EndorsementKeyKind } from "./kinds.js";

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
  /** The point that a basename gives, of an EPID signature or a VerifierRL. */
  base?: string;
  /** A signature's point K. Anyone can copy it: only verifying shows that it is the signer's. */
  pseudonym?: string;
  /** Of a signature, with `showFields`: its points and scalars by name, in the order of its bytes. */
  fields?: Record<string, string>;
  /** The same for the first 100 SigRL proofs of an EPID signature. */
  proofs?: Record<string, string>[];
  /** Of a CA: x, then y. */
  publicKey?: string;
  selfSigned?: boolean;
  /** Of an ECC-DAA group or credential: whether the issuer's proof is with it. */
  proven?: boolean;
  /** Of a hello: what an issuer's `admit` would be asked about. */
  endorsementKey?: { kind: EndorsementKeyKind; fingerprint: string };
}
