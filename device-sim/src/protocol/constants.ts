/** The numbers of docs/device-protocol.md. A test compares them with the C headers. */

export const PROTOCOL_VERSION = 1;
export const FRAME_HEADER_BYTES = 4;
export const FRAME_CHECKSUM_BYTES = 4;
export const PART_HEADER_BYTES = 8;
export const PART_BYTES = 256;
export const FIELD_HEADER_BYTES = 5;
export const GID_BYTES = 16;
export const MAX_ISSUER_NAME_BYTES = 255;

export const LINE = {
  start: 0xc0,
  end: 0xc1,
  escape: 0x7d,
  escapeFlip: 0x20,
} as const;

export const ANSWERS = { result: 0x80, more: 0x81, output: 0x82, lineError: 0x83 } as const;

export const COMMANDS = {
  identify: 0x01,
  provision: 0x02,
  joinRequest: 0x03,
  joinFinish: 0x04,
  loadSigRl: 0x05,
  presign: 0x06,
  sign: 0x07,
  verify: 0x08,
  benchmark: 0x09,
  daaProvision: 0x0a,
  daaProvisionSigner: 0x0b,
  daaHello: 0x0c,
  daaRespond: 0x0d,
  daaAccept: 0x0e,
  daaSign: 0x0f,
  daaProve: 0x10,
  daaBenchmark: 0x11,
} as const;

export const FIELDS = {
  ca: 0x01,
  group: 0x02,
  message: 0x03,
  basename: 0x04,
  signature: 0x05,
  privRl: 0x06,
  sigRl: 0x07,
  groupRl: 0x08,
  verifierRl: 0x09,
  seed: 0x0a,
  floor: 0x0b,
  key: 0x0c,
  precomputation: 0x0d,
  anyBasename: 0x0e,
  keepKey: 0x0f,
  nonce: 0x10,
  credential: 0x11,
  issuerName: 0x12,
  counter: 0x13,
  allowRaw: 0x14,
  keepSeed: 0x15,
  challenge: 0x16,
  verifierNonce: 0x17,
  raw: 0x18,
  blinding: 0x19,
} as const;

export const FIELD_BYTES = { seed: 32, nonce: 32, blinding: 32 } as const;
export const DAA_BYTES = { groupId: 32, proof: 96 } as const;

/** The sizes that depend on the curve. */
export const CURVE_BYTES = {
  fp256bn: {
    epid: { point: 64, plainRequest: 128, memberPrecomputation: 1536 },
    daa: { point: 65, hello: 213, response: 226 },
  },
  "bls12-381": {
    epid: { point: 48, plainRequest: 124, memberPrecomputation: 2316 },
    daa: { point: 48, hello: 120, response: 232 },
  },
} as const;

export const OK = 0;

/** The firmware's own codes. Lower ones are the library's. */
export const CODES = {
  "damaged-frame": 0x8001,
  "stray-bytes": 0x8002,
  version: 0x8003,
  "unknown-command": 0x8004,
  "bad-request": 0x8005,
  "out-of-order": 0x8006,
  "too-large": 0x8007,
  "not-provisioned": 0x8008,
  "no-key": 0x8009,
  "key-present": 0x800a,
  "no-join": 0x800b,
  "basename-denied": 0x800c,
  "sig-rl-needed": 0x800d,
  "sig-rl-damaged": 0x800e,
  "no-entropy": 0x800f,
  "no-storage": 0x8010,
  "storage-failed": 0x8011,
  "storage-format": 0x8012,
  "other-scheme": 0x8013,
  "raw-denied": 0x8014,
} as const;

/** Indexed by the upper byte of one of the library's codes. */
export const STATUSES = [
  "valid",
  "invalid",
  "revoked-group",
  "revoked-key",
  "revoked-signature",
  "revoked-pseudonym",
  "list-mismatch",
  "untrusted",
  "malformed",
  "refused",
] as const;

/* Each name's index is its value in a reply, or its bit for the last two. */
export const ACCELERATORS = ["none", "engine", "pka"] as const;
export const NOISE_SOURCES = ["none", "unrated", "true"] as const;
export const TICK_UNITS = ["cycles", "instructions", "microseconds"] as const;
export const STATES = ["blank", "provisioned", "joining", "member"] as const;
export const SCHEMES = [
  "none",
  "epid-fp256bn",
  "daa-fp256bn",
  "daa-signer-fp256bn",
  "epid-bls12-381",
  "daa-bls12-381",
  "daa-signer-bls12-381",
] as const;
export const POLICIES = ["none", "listed", "any"] as const;
export const OUTCOMES = ["unchanged", "stored", "erased"] as const;
export const HASHES = ["sha256", "sha384", "sha512", "sha512-256"] as const;
export const LISTS = ["privRl", "sigRl", "groupRl", "verifierRl"] as const;

export function nameOf<Name extends string>(
  table: Record<Name, number>,
  value: number,
): Name | undefined {
  return (Object.keys(table) as Name[]).find((name) => table[name] === value);
}
