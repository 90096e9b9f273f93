const KIB = 1024;
const MIB = 1024 * KIB;

/** What the authority refuses to go beyond. Sizes are in bytes, and texts in characters. */
export const API_LIMITS = Object.freeze({
  /** A request's body. An attestation may have `bodyPerSigRlEntry` more for each entry. */
  body: 1 * MIB,
  /** A split proof, in base64. */
  bodyPerSigRlEntry: 256,
  /** A body that carries lists or evidence. */
  largeBody: 96 * MIB,
  payload: 64 * KIB,
  /** A longer payload is not kept with its attestation. */
  keptPayload: 4 * KIB,
  /** The most that a TPM takes, so that any signer can attest in any group. */
  basename: 124,
  /** An audience, a nonce or a label. */
  label: 256,
  reason: 1000,
  page: 1000,
  tokensPerRequest: 1000,
  keysPerRequest: 256,
  endorsementsPerRequest: 10_000,
  certificate: 16 * KIB,
  certificatesPerChain: 5,
  /** Leaves room for more of a list's 32-bit versions. */
  versionFloor: 4_000_000_000,
  lifetimeSeconds: 3650 * 24 * 3600,
  sessionSeconds: 12 * 3600,
  /** One more ends that token's oldest. */
  sessionsPerToken: 100,
});
