// The C library: its headers on both curves, and its options in CMake.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";
import { declarationsIn } from "./clang.mjs";

const OURS = /^anonattest_/i;
const CURVE_FLAGS = { fp256bn: [], "bls12-381": ["-DANONATTEST_BLS12_381"] };

/** The names that a header itself mentions, and those that its includes bring. */
function namesIn(folder, header) {
  const text = readFileSync(join(folder, header), "utf8");
  const code = text.replace(/\/\*.*?\*\//gs, "").replace(/^#define anonattest_.*/gm, "");
  const includes = Array.from(code.matchAll(/#include "(.+)"/g), ([, path]) => path);
  const brought = includes.flatMap((path) => Object.values(namesIn(folder, path)).flat());
  return { own: code.match(/\banonattest_\w+/gi) ?? [], brought: [...includes, ...brought] };
}

export function describeHeaders(folder, released) {
  const facts = new Facts();
  const headers = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".h"));
  const curves = Object.entries(CURVE_FLAGS).map(([curve, flags]) => ({
    curve,
    meanings: new Map(declarationsIn(headers, [`-I${folder}`, ...flags], OURS)),
  }));
  for (const { curve, meanings } of curves) {
    for (const [name, meaning] of meanings) {
      const isOnBoth = curves.every((other) => other.meanings.get(name) === meaning);
      facts.add(isOnBoth ? name : `${name} on ${curve}`, "is", meaning);
    }
  }
  for (const header of headers) {
    const { own, brought } = namesIn(folder, header);
    const isDeclared = (name) => curves.some(({ meanings }) => meanings.has(name));
    facts.add(header, "is", ...brought.filter((name) => name.endsWith(".h")));
    facts.add(header, "is", ...own.filter((name) => isDeclared(name) && !brought.includes(name)));
    // A name may move into a header that this one includes.
    facts.add(header, "is", ...brought.filter((name) => released.has(header, "is", name)));
  }
  return facts;
}

export function describeCMake(facts, script) {
  for (const [, name, fallback] of script.matchAll(/^set\((ANONATTEST_\w+) (\w+) CACHE/gm)) {
    const [, choices = ""] = new RegExp(`${name} MATCHES "\\^\\((.+)\\)\\$"`).exec(script) ?? [];
    facts.add(`cmake ${name}`, "takes", ...choices.split("|"));
    facts.add(`cmake ${name} default`, "is", fallback);
  }
  for (const [, name, fallback] of script.matchAll(/^option\((ANONATTEST_\w+) ".*" (\w+)\)/gm)) {
    facts.add(`cmake ${name}`, "takes", "ON", "OFF");
    facts.add(`cmake ${name} default`, "is", fallback);
  }
  for (const [, name] of script.matchAll(/^install\(TARGETS (\w+)/gm)) {
    facts.add("cmake library", "is", name);
  }
}

export function describe(released) {
  const facts = describeHeaders(join(ROOT, "core/include"), released);
  describeCMake(facts, readFileSync(join(ROOT, "core/CMakeLists.txt"), "utf8"));
  return facts;
}
