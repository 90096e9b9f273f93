// Four suites need the same install. The first makes it, and the others copy it.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../../scripts/run.mjs";
import { scratchFolder } from "../support/processes.ts";
import { pack, projectWith } from "../support/projects.ts";

const INSTALLS = join(ROOT, "node_modules/.cache/anonattest-libraries");

/** The digest of all that the packages were built from. */
const currentBuild = () => readFileSync(join(ROOT, "node_modules/.anonattest-build"), "utf8");

/** Two suites may do this at once, so each has a folder of its own, and marks it when it is whole. */
function keep(project) {
  const build = currentBuild();
  for (const name of readdirSync(INSTALLS).filter((name) => !name.startsWith(build))) {
    rmSync(join(INSTALLS, name), { recursive: true, force: true });
  }
  const copy = join(INSTALLS, `${build}-${process.pid}`);
  cpSync(project, copy, { recursive: true });
  writeFileSync(`${copy}.whole`, "");
}

/** A new project outside the checkout, with the SDK and eta installed from their tarballs. */
export function projectWithLibraries() {
  mkdirSync(INSTALLS, { recursive: true });
  const build = currentBuild();
  const mark = readdirSync(INSTALLS).find(
    (name) => name.startsWith(build) && name.endsWith(".whole"),
  );
  if (mark) {
    const project = scratchFolder();
    cpSync(join(INSTALLS, basename(mark, ".whole")), project, { recursive: true });
    return project;
  }
  const project = projectWith(pack("packages/sdk"), pack("packages/eta"));
  keep(project);
  return project;
}
