// `npm run bench` runs every section. `npm run bench -- NAME...` runs those named.
// A section is a file in sections/ that exports a `title` and a `run` returning rows for a table,
// or several tables by caption. It may export `notes`, which are printed last.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { ScriptError, whenMain } from "../../scripts/run.mjs";

const SECTIONS = new URL("sections/", import.meta.url);

function printTable(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((line) => line.map(String));
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const pad = (cell, column) =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  for (const line of lines) console.log(`  ${line.map(pad).join("   ")}`.trimEnd());
}

function printTables(tables) {
  if (Array.isArray(tables)) return printTable(tables);
  for (const [caption, rows] of Object.entries(tables)) {
    console.log(`\n${caption}`);
    printTable(rows);
  }
}

await whenMain(import.meta.url, async () => {
  const known = readdirSync(SECTIONS)
    .map((file) => basename(file, ".mjs"))
    .sort();
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new ScriptError(`no section "${unknown}": there are ${known.join(", ")}`);

  console.log(`${cpus()[0]?.model}, Node ${process.versions.node}`);
  for (const name of names) {
    const { title, run, notes } = await import(new URL(`${name}.mjs`, SECTIONS));
    console.log(`\n${title}`);
    printTables(await run());
    if (notes) console.log(`\n${notes}`);
  }
});
