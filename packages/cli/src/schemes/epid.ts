import { createMember, createVerifier, createVerifierPool, decodeFile } from "@anonattest/sdk/epid";
import { inapplicable } from "../failure.js";
import type { Scheme } from "./scheme.js";

const READ_AHEAD_PER_WORKER = 32;

/** Its messages are always raw, so `raw` changes nothing. */
export const EPID: Scheme = {
  name: "epid",
  hasEnvelope: false,
  wrongBasename: "basename-mismatch",
  decodeFile,

  nonceOf(argument) {
    if (!argument) return undefined;
    const hint = "put the nonce in the message";
    throw inapplicable(argument.flag, "EPID has no message envelope", hint);
  },

  async createVerifier({ raw: _, ...options }) {
    const verifier = await createVerifier(options);
    return {
      verify: ({ signature, message }) => verifier.verify(signature, message),
      link: (first, second) => verifier.link(first, second),
    };
  },

  async createPool({ raw: _, ...options }, workers) {
    const pool = await createVerifierPool({ ...options, workers });
    return {
      readAhead: Math.min(READ_AHEAD_PER_WORKER * Math.max(pool.workers, 1), pool.maxQueue),
      verify: ({ signature, message }, signal) => pool.verify(signature, message, { signal }),
      close: () => pool.close(),
    };
  },

  createAdviser: () => async (verdict) => verdict,

  async createMember({ credential, ...options }) {
    if (credential) {
      throw inapplicable("--credential", "an EPID key holds its credential", "leave it out");
    }
    const member = await createMember(options);
    return {
      sign: (message, { basename }) => member.sign(message, { basename }),
      wipe: () => member.wipe(),
    };
  },
};
