// A copy of the checkout, in which each mutant stands beside its check behind a switch. So the
// sources are built once, however many mutants there are.

import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/run.mjs";
import { locate, read } from "./catalogue.mjs";

const NOT_COPIED = [".git", "node_modules", "build", "target"];
const WORKSPACES = "@anonattest";

/** Other packages are shared with the checkout. Ours are relative links, and so lead to the copy. */
function linkPackages() {
  const installed = join(ROOT, "node_modules");
  mkdirSync("node_modules");
  for (const name of readdirSync(installed).filter((name) => !name.startsWith("."))) {
    const [from, to] = [join(installed, name), join("node_modules", name)];
    if (name === WORKSPACES) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
    else symlinkSync(from, to);
  }
}

/** Makes the copy the working directory. It is removed when the process ends. */
export function enterScratchCopy() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "anonattest-mutation-")));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const filter = (path) => path === ROOT || !NOT_COPIED.includes(basename(path));
  cpSync(ROOT, folder, { recursive: true, filter });
  process.chdir(folder);
  linkPackages();
}

/** A script of the copy, for which the copy is the root. */
export const importFromCopy = (path) => import(pathToFileURL(path).href);

/** A switch is a file in the working directory. switch-on.mjs puts it in TypeScript's environment. */
const C = {
  preamble: "int access(const char *, int);\n",
  isOn: (id) => `access("${id}", 0) == 0`,
};
const TYPESCRIPT = { preamble: "", isOn: (id) => `process.env.${id}` };

/** `check` becomes `(on ? (replacement) : (check))`. That only inserts text, so checks may nest. */
function instrumented(file, mutants) {
  const { preamble, isOn } = file.endsWith(".ts") ? TYPESCRIPT : C;
  const insertions = mutants.flatMap((mutant) => {
    const [start, end] = locate(mutant);
    return [
      { at: start, length: end - start, text: `(${isOn(mutant.id)} ? (${mutant.with}) : (` },
      { at: end, length: 0, text: "))" },
    ];
  });
  const lastFirst = insertions.sort((a, b) => b.at - a.at || a.length - b.length);
  const insert = (source, { at, text }) => source.slice(0, at) + text + source.slice(at);
  return preamble + lastFirst.reduce(insert, read(file));
}

export function instrument(mutants) {
  for (const file of new Set(mutants.map((mutant) => mutant.file))) {
    const own = mutants.filter((mutant) => mutant.file === file);
    writeFileSync(file, instrumented(file, own));
  }
}

export async function withMutant({ id }, action) {
  writeFileSync(id, "");
  try {
    return await action();
  } finally {
    rmSync(id);
  }
}
