import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tests/support/processes.ts";
import { buildModule, PREBUILT } from "../build.mjs";
import { buildEta, ETA_FILES } from "../eta/build.mjs";
import { MODULES } from "../modules.mjs";

const digestOf = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");

test.each(Object.keys(MODULES))("%s.wasm is what the sources build", (name) => {
  const rebuilt = digestOf(buildModule(name, scratchFolder()));
  expect(digestOf(join(PREBUILT, `${name}.wasm`)), "run: npm run build:wasm").toBe(rebuilt);
});

test("eta.wasm and its glue are what the sources build", () => {
  const folder = scratchFolder();
  buildEta(folder);
  const digests = (base) => Object.keys(ETA_FILES).map((name) => digestOf(join(base, name)));
  expect(digests(PREBUILT), "run: npm run build:wasm -- eta").toEqual(digests(folder));
});
