// `npm run coverage`: the line coverage of the C core, the SDK and the authority, against their
// limits. Names such as `core` pick parts, and `--lines` lists every line that was missed.

import { join, relative, sep } from "node:path";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { measureCore } from "./core.mjs";
import { mergeTraces, percentOf, rangesOf } from "./lines.mjs";
import { measurePackage } from "./packages.mjs";

const PARTS = {
  core: { folder: "core/src", limit: 95, measure: measureCore },
  sdk: { folder: "packages/sdk/src", limit: 90, measure: () => measurePackage("sdk") },
  authority: {
    folder: "packages/authority/src",
    limit: 90,
    measure: () => measurePackage("authority"),
  },
};
const FILES_SHOWN = 8;

function row(name, files, note) {
  const { total, covered, percent } = percentOf(files);
  const roundedDown = (Math.floor(10 * percent) / 10).toFixed(1);
  const figures = `${covered}/${total}`.padStart(11) + `${roundedDown}%`.padStart(8);
  return `${name.padEnd(44)}${figures}  ${note}`.trimEnd();
}

/** The lines of a part's table, the files that miss most first, and whether it meets its limit. */
export function report({ folder, limit }, { traces, unmeasured = [] }, showsLines = false) {
  const base = join(ROOT, folder);
  const files = mergeTraces(traces).filter(({ path }) => path.startsWith(base + sep));
  const isEnough = percentOf(files).percent >= limit;
  const worst = files
    .filter(({ missed }) => missed.length > 0)
    .sort((one, other) => other.missed.length - one.missed.length)
    .slice(0, showsLines ? undefined : FILES_SHOWN);
  const lines = [
    row(folder, files, `${isEnough ? "meets" : "IS BELOW"} ${limit}%`),
    ...worst.map((file) =>
      row(`  ${relative(base, file.path)}`, [file], showsLines ? rangesOf(file.missed) : ""),
    ),
    ...unmeasured.map((path) => `  not measured, as no build here has it: ${relative(base, path)}`),
  ];
  return { lines, isEnough };
}

await whenMain(import.meta.url, async () => {
  const args = process.argv.slice(2);
  const chosen = args.filter((arg) => arg !== "--lines");
  const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new ScriptError(`${unknown} is not one of ${Object.keys(PARTS).join(", ")}`);
  for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
    const part = PARTS[name];
    const { lines, isEnough } = report(part, await part.measure(), args.includes("--lines"));
    console.log(`${lines.join("\n")}\n`);
    if (!isEnough) process.exitCode = 1;
  }
});
