/** Numbers of the TPM 2.0 Library specification, part 2, each under the prefix of its name. */

export const CC = {
  CreatePrimary: 0x131,
  Startup: 0x144,
  ActivateCredential: 0x147,
  PolicySecret: 0x151,
  Sign: 0x15d,
  FlushContext: 0x165,
  ReadPublic: 0x173,
  StartAuthSession: 0x176,
  GetCapability: 0x17a,
  Commit: 0x18b,
} as const;

export type CommandName = keyof typeof CC;

export const RC = {
  SUCCESS: 0x000,
  INITIALIZE: 0x100,
  FAILURE: 0x101,
  OBJECT_MEMORY: 0x902,
  YIELDED: 0x908,
  TESTING: 0x90a,
  RETRY: 0x922,
} as const;

export const ALG = {
  RSA: 0x01,
  AES: 0x06,
  SHA256: 0x0b,
  NULL: 0x10,
  ECDAA: 0x1a,
  ECC: 0x23,
  CFB: 0x43,
} as const;

export const ECC = { NIST_P256: 0x03, BN_P256: 0x10 } as const;
/** RSP_COMMAND is how a TPM 1.2 answers. */
export const ST = {
  RSP_COMMAND: 0x00c4,
  NO_SESSIONS: 0x8001,
  SESSIONS: 0x8002,
  HASHCHECK: 0x8024,
} as const;
export const RH = { NULL: 0x4000_0007, ENDORSEMENT: 0x4000_000b } as const;
export const RS = { PW: 0x4000_0009 } as const;
/** The top byte of a handle. */
export const HT = { LOADED_SESSION: 0x02, POLICY_SESSION: 0x03, TRANSIENT: 0x80 } as const;
export const SE = { POLICY: 0x01 } as const;
export const SU = { CLEAR: 0x0000 } as const;
export const CAP = { HANDLES: 0x01 } as const;

/** TPMA_OBJECT. */
export const OBJECT = {
  fixedTPM: 0x00002,
  fixedParent: 0x00010,
  sensitiveDataOrigin: 0x00020,
  userWithAuth: 0x00040,
  adminWithPolicy: 0x00080,
  noDA: 0x00400,
  restricted: 0x10000,
  decrypt: 0x20000,
  sign: 0x40000,
} as const;

/** A command or a reply begins with a tag (2 bytes), its whole size (4) and a code (4). */
export const HEADER_BYTES = 10;
/** The size of Linux's buffer. No reply to a command of ours comes near it. */
export const MAX_REPLY_BYTES = 4096;
