import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { readPage } from "./support/markdown.ts";

const NOT_SOURCE = /^(\..*|node_modules|dist|build|target)$/;

function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (NOT_SOURCE.test(entry.name)) return [];
    return entry.isDirectory() ? filesIn(path) : [path];
  });
}

const FILES = filesIn(".");
const PAGES = FILES.filter((path) => path.endsWith(".md"));

const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, match]) => match);
const proseOf = (page) => readPage(page).replace(/^```.*?^```$/gms, "");

/** A heading's anchor is its words in lower case, joined by dashes. */
const anchorsOf = (page) =>
  found(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

/** The page's relative links, as paths from the top of the checkout. */
const linksOf = (page) =>
  found(proseOf(page), /\]\((?![a-z]+:)([^)]+)\)/g).map((link) =>
    link.startsWith("#") ? page + link : posix.join(posix.dirname(page), link),
  );

function isBroken(link) {
  const [path, anchor] = link.split("#");
  return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
}

test.each(PAGES)("each link of %s leads to a file, and to its heading", (page) => {
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const manual = PAGES.filter((page) => page.startsWith("docs/"));
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(manual));
});

test("each page that the source names exists", () => {
  const sources = FILES.filter((path) => /\.(c|h|rs|tsx?|mjs|md)$/.test(path));
  const named = sources.flatMap((path) => found(readPage(path), /\b(docs\/[\w-]+\.md(#[\w-]+)?)/g));
  expect(named).not.toEqual([]);
  expect([...new Set(named)].filter(isBroken)).toEqual([]);
});
