// The three published packages: their programs, entry points, and what each exports when it runs.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";

const PACKAGES = [".", "packages/sdk", "packages/eta"];

/** `[conditions, file]` for each leaf of an entry in `exports`. */
const targetsOf = (entry, conditions = []) =>
  typeof entry === "string"
    ? [[conditions.join(".") || "default", entry]]
    : Object.entries(entry).flatMap(([name, inner]) => targetsOf(inner, [...conditions, name]));

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Each entry point's specifier, and those of its files that exist, by their conditions. */
export function entryPointsOf(folder) {
  const { name, exports } = manifestOf(folder);
  return Object.entries(exports).map(([subpath, entry]) => ({
    specifier: posix.join(name, subpath),
    files: Object.fromEntries(
      targetsOf(entry)
        .map(([conditions, file]) => [conditions, join(folder, file)])
        .filter(([, file]) => existsSync(file)),
    ),
  }));
}

const LOADERS = {
  import: (file) => import(pathToFileURL(file).href),
  require: createRequire(import.meta.url),
};

export async function describePackage(facts, folder) {
  const { name, bin = {}, engines } = manifestOf(folder);
  facts.add(name, "is", `for node ${engines.node}`);
  for (const [program, file] of Object.entries(bin)) {
    if (existsSync(join(folder, file))) facts.add(`${name} bin`, "is", program);
  }
  for (const { specifier, files } of entryPointsOf(folder)) {
    facts.add(`${specifier} conditions`, "is", ...Object.keys(files));
    for (const [way, load] of Object.entries(LOADERS)) {
      const file = files[`${way}.default`];
      if (file) facts.add(`${specifier} ${way}`, "is", ...Object.keys(await load(file)).sort());
    }
  }
}

/** Only the root's ESM types are described, so all others must be copies of one of them. */
function describeCopiedTypes(facts) {
  const entryPoints = PACKAGES.flatMap((folder) => entryPointsOf(join(ROOT, folder)));
  const read = (file) => file && readFileSync(file, "utf8");
  for (const { specifier, files } of entryPoints) {
    for (const way of Object.keys(LOADERS).filter((way) => files[`${way}.types`])) {
      const types = read(files[`${way}.types`]);
      const original = entryPoints.find((other) => read(other.files["import.types"]) === types);
      facts.add(`${specifier} ${way} types`, "is", `as ${original?.specifier}`);
    }
  }
}

export async function describe() {
  const facts = new Facts();
  for (const folder of PACKAGES) await describePackage(facts, join(ROOT, folder));
  describeCopiedTypes(facts);
  return facts;
}
