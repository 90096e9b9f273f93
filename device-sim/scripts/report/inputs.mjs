// What the report signs with: the SHA-256 group of the test vectors.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";

export const vector = (name) => readFileSync(join(ROOT, "tests/vectors/epid", name));

export const ca = vector("ca.bin");
export const group = vector("sha256/group.bin");
export const key = vector("sha256/member.bin");

/** Fixed, because the time to verify varies a little with the signature. */
export const message = createHash("sha512").update("message").digest();
export const entropy = createHash("sha256").update("entropy").digest();
