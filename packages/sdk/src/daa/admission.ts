/** The issuer's options for the join: whom it admits, and how it remembers its challenges. */

import { toCount } from "../inputs.js";
import { type ChallengeStore, MemoryStore } from "./challenges.js";
import type { EndorsementKey } from "./join-messages.js";

export interface Applicant {
  /** The fingerprint of the key to certify. Each new one gives its holder new pseudonyms. */
  signingKey: string;
}

export interface AdmissionOptions {
  /** Whether to trust an endorsement key. Only `true` admits it. Without this, `challenge` refuses. */
  admit?: ((key: EndorsementKey, applicant: Applicant) => boolean | Promise<boolean>) | undefined;
  /** How long a challenge may wait for its response. The default is 300. */
  challengeSeconds?: number | undefined;
  /** The most challenges that wait in memory. The default is 10,000. */
  maxChallenges?: number | undefined;
  /** Keeps the challenges in place of the issuer, which then has no state of its own. */
  store?: ChallengeStore | undefined;
}

/** @internal */
export const ADMISSION_OPTIONS = ["admit", "challengeSeconds", "maxChallenges", "store"];

const DEFAULT_SECONDS = 300;
const MAX_SECONDS = 366 * 24 * 3600;
const DEFAULT_CHALLENGES = 10_000;
const MAX_CHALLENGES = 10_000_000;

function storeOf({ store, maxChallenges }: AdmissionOptions): ChallengeStore {
  if (store === undefined) {
    const capacity = maxChallenges === undefined ? DEFAULT_CHALLENGES : maxChallenges;
    return new MemoryStore(toCount(capacity, "maxChallenges", 1, MAX_CHALLENGES));
  }
  if (maxChallenges !== undefined)
    throw new TypeError("give store or maxChallenges: a store sets its own bound");
  if (typeof store?.put === "function" && typeof store.take === "function") return store;
  throw new TypeError("store must have the methods put and take");
}

/** @internal */
export function toAdmission(options: AdmissionOptions) {
  const { admit, challengeSeconds = DEFAULT_SECONDS } = options;
  if (admit !== undefined && typeof admit !== "function")
    throw new TypeError("admit must be a function");
  const milliseconds = 1000 * toCount(challengeSeconds, "challengeSeconds", 1, MAX_SECONDS);
  return { admit, milliseconds, store: storeOf(options) };
}
