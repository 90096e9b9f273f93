import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tests/support/processes.ts";
import { checksOf } from "../../tests/support/sources.ts";
import { buildModule, PREBUILT } from "../build.mjs";
import { MODULES } from "../modules.mjs";

const digestOf = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");

const unlessPassed = checksOf("core/include", "core/src", "wasm");

test.each(Object.keys(MODULES))("%s.wasm is what the sources build", (name) =>
  unlessPassed(name, () => {
    const rebuilt = digestOf(buildModule(name, scratchFolder()));
    expect(digestOf(join(PREBUILT, `${name}.wasm`)), "run: npm run build:wasm").toBe(rebuilt);
  }),
);
