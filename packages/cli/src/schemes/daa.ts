import { decodeArgument } from "../decode-argument.js";
import { Failure, inapplicable } from "../failure.js";
import { createAdviser } from "./daa-hints.js";
import type { Scheme, VerifierSettings } from "./scheme.js";

/** Four of the pool's batches. With less than two, it sends signatures to a worker one by one. */
const READ_AHEAD_PER_WORKER = 128;

/** On demand only, so that an EPID command does not pay for it. */
export const loadDaa = () => import("@anonattest/sdk/daa");

export type DaaSdk = Awaited<ReturnType<typeof loadDaa>>;

/** A SigRL or GroupRL is passed on: the SDK refuses it, and says why. */
function optionsOf({ listsFirst, ...options }: VerifierSettings) {
  if (!listsFirst) return options;
  throw inapplicable("--lists-first", "ECC-DAA always checks the signature first", "leave it out");
}

export function daaScheme(sdk: DaaSdk): Scheme {
  return {
    name: "daa",
    hasEnvelope: true,
    wrongBasename: "challenge-mismatch",
    decodeFile: sdk.decodeFile,

    nonceOf(argument, raw) {
      if (!argument) return undefined;
      if (!raw) return decodeArgument(argument.text, argument.flag, "hex");
      const cause = `${argument.flag} goes into the envelope, which --raw leaves out`;
      throw new Failure("usage", cause, "give only one of them");
    },

    async createVerifier(settings) {
      const verifier = await sdk.createVerifier(optionsOf(settings));
      return {
        verify: ({ signature, message, nonce }) => verifier.verify(signature, message, { nonce }),
        link: (first, second) => verifier.link(first, second),
      };
    },

    async createPool(settings, workers) {
      const maxQueue = Number.MAX_SAFE_INTEGER; // the caller keeps to readAhead
      const pool = await sdk.createVerifierPool({ ...optionsOf(settings), workers, maxQueue });
      return {
        readAhead: READ_AHEAD_PER_WORKER * Math.max(pool.workers, 1),
        verify: ({ signature, message, nonce }, signal) =>
          pool.verify(signature, message, { nonce, signal }),
        close: () => pool.close(),
      };
    },

    createAdviser: (settings) => createAdviser(sdk, settings),
    createMember: sdk.createMember,
  };
}
