import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tests/support/processes.ts";
import { holdsLockedPackages } from "../setup.mjs";

const tool = { version: "1.0.0", integrity: "sha512-a", dev: true };
const native = { version: "1.0.0", optional: true, os: [process.platform], cpu: [process.arch] };
const WHOLE = { "node_modules/tool": tool, "node_modules/for-this-system": native };
const LOCKED = {
  "": { name: "project" },
  "node_modules/tool": tool,
  "node_modules/for-another-system": { version: "1.0.0", optional: true, os: ["another"] },
  "node_modules/for-this-system": native,
};

function projectHolding(installed) {
  const project = scratchFolder();
  const write = (name, packages) =>
    writeFileSync(join(project, name), JSON.stringify({ packages }));
  write("package-lock.json", LOCKED);
  mkdirSync(join(project, "node_modules"));
  if (installed) write("node_modules/.package-lock.json", installed);
  return project;
}

test("what npm has just installed is not installed again", () => {
  expect(holdsLockedPackages(projectHolding(WHOLE))).toBe(true);
});

test.each([
  ["an install that was interrupted", undefined],
  ["one without the development tools", {}],
  ["one without this system's binaries", { "node_modules/tool": tool }],
  ["another version", { ...WHOLE, "node_modules/tool": { ...tool, version: "1.0.1" } }],
  ["other contents", { ...WHOLE, "node_modules/tool": { ...tool, integrity: "sha512-b" } }],
  ["a package that the lock has dropped", { ...WHOLE, "node_modules/old": tool }],
])("the set-up installs over %s", (_, installed) => {
  expect(holdsLockedPackages(projectHolding(installed))).toBe(false);
});
