import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { succeed } from "../support/processes.ts";
import { pack } from "../support/projects.ts";

const lint = (tool, args) => succeed(join(import.meta.dirname, "node_modules/.bin", tool), args);

describe.each([".", "packages/sdk", "packages/eta"])("the tarball of %s", (folder) => {
  let tarball: string;
  beforeAll(() => {
    tarball = pack(folder);
  });

  test("passes publint, with warnings as errors", () => {
    expect(lint("publint", ["run", tarball, "--strict", "--level", "warning"])).toMatch(/All good/);
  });

  test("passes attw", () => {
    expect(lint("attw", [tarball, "--no-definitely-typed"])).toMatch(/No problems found/);
  });
});
