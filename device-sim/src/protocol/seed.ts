import { FIELD_BYTES } from "./constants.js";

/** Without a seed from the caller, `use` gets a new one, which is wiped as soon as it returns. */
export function withSeed<Value>(given: Uint8Array | undefined, use: (seed: Uint8Array) => Value) {
  const seed = given ?? crypto.getRandomValues(new Uint8Array(FIELD_BYTES.seed));
  try {
    return use(seed);
  } finally {
    if (seed !== given) seed.fill(0);
  }
}
