import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const readAll = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(ts|rs)$/.test(name))
    .map((name) => read(folder, name))
    .join("");
const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, code]) => code);

test("the manual lists the code of every error, and no other", () => {
  const thrown = [
    ...found(readAll("packages/eta/src"), /(?:new EtaError|super)\(\s*"([\w-]+)"/g),
    ...found(readAll("wasm/eta/src"), /Refusal::new\(\s*"([\w-]+)"/g),
    ...found(read("core/eta/src/error.rs"), /=> "([\w-]+)",/g),
  ];
  const [, table] = /\| `code` \| Cause \|\n(.*?)\n\n/s.exec(read("docs/eta.md"));
  const listed = found(found(table, /^\|(.*?)\|/gm).join(), /`([\w-]+)`/g);
  expect(new Set(listed)).toEqual(new Set(thrown));
});
