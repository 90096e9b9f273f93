// The committed snapshots. As `npm run released:add`, it adds to them what is new in the build.

import { readFileSync, writeFileSync } from "node:fs";
import { ScriptError, whenMain } from "../../scripts/run.mjs";
import { compare, Facts } from "./facts.mjs";

/** Each has a snapshot in surface/, and a module in describe/ that gives the facts of the build. */
const SURFACES = ["packages", "typescript", "cli", "openapi", "c", "uart", "fixtures"];

const fileOf = (name) => new URL(`surface/${name}.txt`, import.meta.url);

export const readSnapshot = (name) => Facts.parse(readFileSync(fileOf(name), "utf8"));

export async function describeBuild(name) {
  const { describe } = await import(new URL(`describe/${name}.mjs`, import.meta.url).href);
  return describe(readSnapshot(name));
}

/** Keeps every line, and sorts them so that an addition stands beside its kin. */
export function withAdditions(text, additions) {
  const lines = [...text.split("\n").filter(Boolean), ...additions];
  return `${lines.sort().join("\n")}\n`;
}

await whenMain(import.meta.url, async () => {
  const chosen = process.argv.slice(2);
  const unknown = chosen.find((name) => !SURFACES.includes(name));
  if (unknown) throw new ScriptError(`${unknown} is not one of ${SURFACES.join(", ")}`);
  for (const name of chosen.length > 0 ? chosen : SURFACES) {
    const { breaks, additions } = compare(readSnapshot(name), await describeBuild(name));
    if (breaks.length > 0) {
      throw new ScriptError(`${name} would break a promise:\n${breaks.join("\n")}`);
    }
    writeFileSync(fileOf(name), withAdditions(readFileSync(fileOf(name), "utf8"), additions));
    console.log(`${name}: ${additions.length} lines added`);
  }
});
