// Brings a checkout up to date: installs dependencies and builds, each only if its inputs changed.
// It must run before anything is installed, so it imports Node's own modules only.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, TO_STDERR, whenMain } from "./run.mjs";

/** The build writes `dist`, and a copy of the LICENSE for each library's tarball. */
const NOT_INPUTS = ["node_modules", "tests", "dist", "LICENSE"];

const LOCK_FILE = "package-lock.json";
/** npm writes this last, once every package is in place. */
const INSTALL_RECORD = "node_modules/.package-lock.json";

function addToDigest(hash, path) {
  const absolute = join(ROOT, path);
  if (!statSync(absolute).isDirectory()) {
    hash.update(`${path}\0`).update(readFileSync(absolute));
    return;
  }
  for (const name of readdirSync(absolute).sort()) {
    if (!NOT_INPUTS.includes(name)) addToDigest(hash, join(path, name));
  }
}

async function refresh({ stamp: stampPath, inputs, outputs, make }) {
  const hash = createHash("sha256");
  for (const path of inputs) addToDigest(hash, path);
  const digest = hash.digest("hex");
  const stamp = join(ROOT, stampPath);
  const isComplete = outputs.every((path) => existsSync(join(ROOT, path)));
  if (isComplete && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, digest);
}

function npmCi(folder, flags) {
  // The flags undo what an outer npm command passes down through the environment.
  const args = [
    ...["ci", "--ignore-scripts", "--include=dev", "--global=false", "--dry-run=false"],
    // sqlite-wasm asks for Node 22, but runs only in the browser.
    ...["--engine-strict=false", "--loglevel=error"],
    ...[...flags, "--prefix", join(ROOT, folder)],
  ];
  const npm = process.env.npm_execpath;
  if (npm) run(process.execPath, [npm, ...args], { stdio: TO_STDERR });
  else run("npm", args, { stdio: TO_STDERR });
}

/** Undefined if the file is missing or damaged, which `npm ci` then repairs or explains. */
function packagesIn(lockFile) {
  try {
    return JSON.parse(readFileSync(lockFile, "utf8")).packages;
  } catch {
    return undefined;
  }
}

/** A package that names a C library is one of a pair, of which npm takes either. */
function isForAnotherSystem({ optional, os, cpu, libc }) {
  const excludes = (names, ours) => names !== undefined && !names.includes(ours);
  return optional && (excludes(os, process.platform) || excludes(cpu, process.arch) || !!libc);
}

/**
 * Whether npm's own record of `node_modules` agrees with the lock file beside it. That is so when
 * `npm install` runs this script as `prepare`, as it does for an install from git.
 */
export function holdsLockedPackages(project) {
  const [locked, installed] = [LOCK_FILE, INSTALL_RECORD].map((name) =>
    packagesIn(join(project, name)),
  );
  if (!locked || !installed) return false;
  const agrees = (path) =>
    installed[path]
      ? ["version", "integrity"].every((field) => installed[path][field] === locked[path]?.[field])
      : isForAnotherSystem(locked[path]);
  return Object.keys({ ...locked, ...installed })
    .filter((path) => path.includes("node_modules/"))
    .every(agrees);
}

/** Installs what the package-lock.json in a folder of the checkout names. */
export function installLocked(folder, flags = []) {
  return refresh({
    stamp: join(folder, "node_modules/.anonattest-install"),
    inputs: [join(folder, LOCK_FILE)],
    outputs: [join(folder, INSTALL_RECORD)],
    make() {
      if (!holdsLockedPackages(join(ROOT, folder))) npmCi(folder, flags);
    },
  });
}

export async function setUp() {
  await installLocked(".", ["--workspaces", "--include-workspace-root"]);
  await refresh({
    stamp: "node_modules/.anonattest-build",
    inputs: [
      LOCK_FILE,
      "tsconfig.base.json",
      "scripts",
      "packages",
      "wasm/prebuilt",
      "core/eta/programs",
      "device-sim/src",
      "device-sim/images",
      "device-sim/figures.json",
      "device-sim/tsconfig.json",
      "web-demo",
    ],
    outputs: [
      "dist/cli/main.js",
      "dist/client",
      "dist/console/index.html",
      "packages/sdk/dist",
      "packages/sdk/LICENSE",
      "packages/eta/dist",
      "packages/eta/LICENSE",
      "device-sim/dist",
    ],
    make: async () => (await import("./build.mjs")).build(),
  });
}

await whenMain(import.meta.url, setUp);
