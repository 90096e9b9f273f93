import { createHash } from "node:crypto";
import fc from "fast-check";
import { afterEach, beforeEach, vi } from "vitest";

const seed = Number(process.env.ANONATTEST_SEED ?? 1);
fc.configureGlobal({ seed });

// The SDK's own randomness is seeded too, so that a failure repeats.
beforeEach(() => {
  let draws = 0;
  vi.spyOn(globalThis.crypto, "getRandomValues").mockImplementation((bytes) => {
    const stream = createHash("shake256", { outputLength: bytes.length });
    bytes.set(stream.update(`${seed} ${draws++}`).digest());
    return bytes;
  });
});
afterEach(() => vi.restoreAllMocks());

export { fc };
