/** What an operator may tune. Replicas of one store should agree on these. */
export interface Settings {
  /** The `iss` of tokens. The default is a URN that names the store. */
  issuer: string | undefined;
  /** A bearer token with the role of admin, beside those in the store. */
  adminToken: string | undefined;
  challengeSeconds: number;
  /** At most `LONGEST_TOKEN_SECONDS`. */
  tokenSeconds: number;
  /** How long an attestation and its signature are kept. With 0 they are never stored. */
  retentionSeconds: number;
  maxChallenges: number;
  /** The threads of each busy group's pool. With 0, the calling thread verifies. */
  workers: number;
  /** The most verifications that may wait in one group's pool. */
  maxQueue: number;
  /** The most requests to public routes that may be under way. */
  maxRequests: number;
}

export const LONGEST_TOKEN_SECONDS = 3600;

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  issuer: undefined,
  adminToken: undefined,
  challengeSeconds: 300,
  tokenSeconds: 300,
  retentionSeconds: 24 * 3600,
  maxChallenges: 1_000_000,
  workers: 2,
  maxQueue: 1024,
  maxRequests: 4096,
};
