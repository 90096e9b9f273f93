// Who imports whom in the product's source, read from its text. The formatters fix the spelling of
// an import, so patterns are enough.

import { isBuiltin } from "node:module";
import { posix } from "node:path";

const { dirname, join } = posix;

const STATEMENT = /^(?:import|export) (type )?(?:[\w\s{},*$]*? from )?"([^"]+)"/gm;
const CALL = /(typeof )?\bimport\(\s*"([^"]+)"/g;
const COMMENT_LINE = /^\s*(\/?\*|\/\/).*$/gm;
const INCLUDE = /^\s*#\s*include\s*(?:"([^"]+)"|<(anonattest\/[^>]+)>)/gm;

const INCLUDE_PATH = [
  "core/include",
  "core/src",
  ...["app", "runtime", "boards", "measure"].map((name) => `device-sim/firmware/${name}`),
];

/**
 * `sources` maps each path to its text. An edge goes `from` a path `to` another, or to "node:", or
 * to the name of a library. `runs` is false if it does not make the importer's thread run the code.
 */
export function graphOf(sources) {
  const packages = [...sources.keys()]
    .filter((path) => path.endsWith("/package.json"))
    .map((path) => ({ ...JSON.parse(sources.get(path)), folder: dirname(path) }));
  const existing = (...paths) => paths.find((path) => sources.has(path));
  const sourceOf = (path) =>
    existing(path.replace(/\.js$/, ".ts"), path.replace(/\.js$/, ".tsx")) ?? path;

  function resolve(from, specifier) {
    if (specifier.startsWith(".")) return sourceOf(join(dirname(from), specifier));
    if (isBuiltin(specifier)) return "node:";
    const [, name, subpath] = specifier.match(/^((?:@[^/]+\/)?[^/]+)(.*)$/);
    const ours = packages.find((entry) => entry.name === name);
    if (!ours) return name;
    const exported = ours.exports?.[`.${subpath}`] ?? (subpath ? undefined : ours.exports);
    const file = exported?.import?.default ?? exported?.default ?? exported;
    if (typeof file !== "string") throw new Error(`${from}: ${specifier} is not exported`);
    return sourceOf(join(ours.folder, file.replace("dist/esm", "src")));
  }

  function importsOf(from, text) {
    const code = text.replace(COMMENT_LINE, "");
    return [...code.matchAll(STATEMENT), ...code.matchAll(CALL)].map(([, isType, written]) => {
      const [specifier, query] = written.split("?");
      const to = resolve(from, specifier);
      return { from, to, isByPath: specifier.startsWith("."), runs: !isType && !query };
    });
  }

  function includesOf(from, text) {
    return [...text.matchAll(INCLUDE)].map(([, quoted, angled]) => {
      const paths = [dirname(from), ...INCLUDE_PATH].map((at) => join(at, quoted ?? angled));
      return { from, to: existing(...paths) ?? paths[0], runs: true };
    });
  }

  const edges = [...sources].flatMap(([path, text]) => {
    if (/\.tsx?$/.test(path)) return importsOf(path, text);
    return /\.[chS]$/.test(path) ? includesOf(path, text) : [];
  });
  const packageOf = (path) => packages.find(({ folder }) => path.startsWith(`${folder}/`));
  return { edges, packageOf };
}

/** The files that run when `starts` do, and the cycles among them. */
export function walk(edges, starts) {
  const imports = new Map(edges.map(({ from }) => [from, []]));
  for (const { from, to, runs } of edges) if (runs) imports.get(from).push(to);
  const seen = new Set();
  const cycles = [];
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    if (seen.has(path)) return;
    seen.add(path);
    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
  }
  for (const start of starts) visit(start, []);
  return { seen, cycles };
}
