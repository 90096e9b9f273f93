import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { writeNewSecret } from "../src/node/files.ts";
import { readMasterKey } from "../src/node/master-key.ts";

vi.mock("node:fs", async (original) => ({
  ...(await original()),
  linkSync() {
    throw Object.assign(new Error("operation not permitted"), { code: "EPERM", syscall: "link" });
  },
}));

test("a master key is made where there are no hard links, and is never replaced", async () => {
  const folder = scratchFolder();
  const path = join(folder, "master.key");
  const key = Buffer.from(await readMasterKey(undefined, path, true));
  expect(() => writeNewSecret(path, new Uint8Array(1))).toThrow("EEXIST");
  expect(readFileSync(path, "utf8")).toBe(`${key.toString("hex")}\n`);
  expect([readdirSync(folder), statSync(path).mode & 0o777]).toEqual([["master.key"], 0o600]);
});
