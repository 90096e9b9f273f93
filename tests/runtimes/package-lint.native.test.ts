import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { succeed } from "../support/processes.ts";
import { pack } from "../support/projects.ts";
import { checksOf } from "../support/sources.ts";

const lint = (tool, args) => succeed(join(import.meta.dirname, "node_modules/.bin", tool), args);

const unlessPassed = checksOf("tests/runtimes/package-lock.json", "tests/runtimes/package-lint.*");
const digestOf = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");

describe.each([".", "packages/sdk", "packages/eta"])("the tarball of %s", (folder) => {
  let tarball: string;
  beforeAll(() => {
    tarball = pack(folder);
  });

  test("passes publint, with warnings as errors", () => {
    expect(lint("publint", ["run", tarball, "--strict", "--level", "warning"])).toMatch(/All good/);
  });

  test("passes attw", () =>
    unlessPassed(["attw", digestOf(tarball)], () => {
      expect(lint("attw", [tarball, "--no-definitely-typed"])).toMatch(/No problems found/);
    }));
});
