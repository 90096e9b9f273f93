/** Which of its signing keys a secure signer derives. */

import { type BytesOrText, textToBytes, toCount } from "../inputs.js";

export interface KeyChoice {
  /** Each issuer gets a key of its own, so that their groups cannot link the member's pseudonyms. */
  issuerName: BytesOrText;
  /** Each value gives another key for the same issuer. The default is 0. */
  counter?: number | undefined;
}

const MAX_COUNTER = 0xffff_ffff;

/** @internal */
export function toKeyChoice({ issuerName, counter = 0 }: KeyChoice) {
  return {
    issuerName: textToBytes(issuerName, "issuerName"),
    counter: toCount(counter, "counter", 0, MAX_COUNTER),
  };
}
