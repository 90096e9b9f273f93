import { createHash } from "node:crypto";
import { test } from "vitest";
import { CROSS_BUILDS } from "./support/builds.ts";
import { alsoOn, buildsWithHash, HASHES, request, sized } from "./support/probe.ts";
import { below, randomBytes, times } from "./support/random.ts";

test.each(HASHES)("%s of every size up to three blocks, whole and in pieces", (hash) => {
  const cases = [...times(3 * 128 + 2, (size) => size), 70_000].flatMap((size) => {
    const data = randomBytes(size);
    const digest = createHash(hash).update(data).digest();
    const [first, second] = times(2, () => below(size + 1)).sort((a, b) => a - b);
    const pieces = [data.subarray(0, first), data.subarray(first, second), data.subarray(second)];
    return [[data], pieces].map((parts) => [
      request("sha2", HASHES.indexOf(hash), parts.map(sized)),
      digest,
    ]);
  });
  return alsoOn(CROSS_BUILDS)(cases, buildsWithHash(hash));
});
