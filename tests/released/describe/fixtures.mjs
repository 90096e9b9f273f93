// The digest of every fixture, so that none is made again by a later build and then proves nothing.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";

const TEST_FOLDERS = [
  "tests/released",
  "device-sim/tests",
  "packages/authority/tests",
  "packages/client/tests",
  "packages/sdk/tests",
];
const FIXTURE = /\/(fixtures|format-\d+)\//;

export function describeFiles(root, folders) {
  const facts = new Facts();
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  for (const path of paths.filter((path) => FIXTURE.test(path))) {
    if (statSync(join(root, path)).isDirectory()) continue;
    const digest = createHash("sha256").update(readFileSync(join(root, path)));
    facts.add(path, "is", digest.digest("hex").slice(0, 16));
  }
  return facts;
}

export const describe = () => describeFiles(ROOT, TEST_FOLDERS);
