// node tests/vectors/make/main.mjs FOLDER: makes both sets of BLS12-381 vectors in new folders there.

import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeDaa } from "./daa.mjs";
import { makeEpid } from "./epid.mjs";

const [parent] = process.argv.slice(2);
if (!parent) throw new Error("usage: node tests/vectors/make/main.mjs FOLDER");

let draws = 0;
globalThis.crypto.getRandomValues = (bytes) => {
  const stream = createHash("shake256", { outputLength: bytes.length });
  bytes.set(stream.update(`anonattest vectors ${draws++}`).digest());
  return bytes;
};

const withSuffix = ([field, name]) => [field, `${name}.bin`];

for (const [scheme, make] of Object.entries({ epid: makeEpid, daa: makeDaa })) {
  const folder = join(parent, `${scheme}-bls12-381`);
  mkdirSync(folder); // It fails where vectors exist: they are never replaced.
  const { files, cases } = await make();
  for (const [name, bytes] of Object.entries(files)) {
    writeFileSync(join(folder, `${name}.bin`), bytes);
  }
  const listed = cases.map(([name, expect, paths]) => ({
    name,
    ...Object.fromEntries(Object.entries(paths).map(withSuffix)),
    expect,
  }));
  writeFileSync(join(folder, "manifest.json"), `${JSON.stringify({ cases: listed }, null, 2)}\n`);
}
