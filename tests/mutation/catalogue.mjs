// Reads catalogue/*.txt, whose format README.md describes, and finds each check in its source.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, ScriptError } from "../../scripts/run.mjs";

const FOLDER = "tests/mutation/catalogue";
const FIELDS = ["file", "suite", "kind", "protects", "find", "with", "test"];

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

function parse(path) {
  const mutants = [];
  const standing = {};
  for (const [index, line] of read(path).split("\n").entries()) {
    const place = `${path}:${index + 1}`;
    const setting = /^(file|suite) +(.+)/.exec(line);
    const heading = /^([a-z-]+): (.+)/.exec(line);
    const field = /^ {2}(find|with|test|survives) +(.+)/.exec(line);
    if (setting) standing[setting[1]] = setting[2];
    else if (heading) mutants.push({ place, ...standing, kind: heading[1], protects: heading[2] });
    else if (field && mutants.length > 0) mutants.at(-1)[field[1]] = field[2];
    else if (!/^(#|$)/.test(line)) throw new ScriptError(`${place}: this line is not understood`);
  }
  return mutants;
}

export function readCatalogue() {
  const names = readdirSync(join(ROOT, FOLDER)).sort();
  return names
    .flatMap((name) => parse(`${FOLDER}/${name}`))
    .map((mutant) => {
      const missing = FIELDS.find((field) => mutant[field] === undefined);
      if (missing) throw new ScriptError(`${mutant.place}: the entry has no "${missing}"`);
      const digest = createHash("sha256").update([mutant.file, mutant.find, mutant.with].join());
      return { ...mutant, id: `mutant_${digest.digest("hex").slice(0, 12)}` };
    });
}

/** Any white space matches any other, or none beside a bracket, so that lines may be wrapped anew. */
function patternOf(find) {
  const marked = find.includes("«") ? find : `«${find}»`;
  const source = marked
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/ +/g, "\\s*")
    .replace(/\\\(/g, "\\(\\s*")
    .replace("«", "(")
    .replace("»", ")");
  return new RegExp(source, "dg");
}

/** Where the expression begins and ends in its file. */
export function locate({ place, file, find }) {
  const matches = [...read(file).matchAll(patternOf(find))];
  if (matches.length === 1) return matches[0].indices[1];
  throw new ScriptError(`${place}: ${file} has this ${matches.length} times, not once: ${find}`);
}
