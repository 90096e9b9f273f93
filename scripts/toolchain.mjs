// The pinned native toolchain, installed from conda-forge into a cache folder that clones share.
//
//   node scripts/toolchain.mjs                   installs it, and all else that the native tests need
//   node scripts/toolchain.mjs --lock [NAME...]  solves wasm/toolchain/NAME.txt afresh and rewrites its lock

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { isOnPath, ROOT, run, ScriptError, TO_STDERR, whenMain } from "./run.mjs";
import { installLocked } from "./setup.mjs";

const PREFIXES = ["compilers", "binaryen", "ccache", "rust"];
const HAS_LOCK = process.platform === "linux" && process.arch === "x64";
export const CACHE = resolve(
  process.env.ANONATTEST_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "anonattest"),
);

/** These go before the system's programs. The prefix's `ld` must not: it breaks the system's gcc. */
const PINNED_PROGRAMS = [
  "clang",
  "clang-format",
  "clang-tidy",
  "cmake",
  "ctest",
  "em-config",
  "emcc",
  "emcmake",
  "ninja",
  "python3",
];

/** Debian package, and a program that shows it to be present. */
const SYSTEM_PACKAGES = {
  "chromium-headless-shell": "chromium-headless-shell",
  "firefox-esr": "firefox-esr",
  gcc: "gcc",
  "gcc-arm-none-eabi": "arm-none-eabi-gcc",
  "gcc-riscv64-unknown-elf": "riscv64-unknown-elf-gcc",
  "gcc-xtensa-lx106": "xtensa-lx106-elf-gcc",
  git: "git",
  postgresql: "pg_createcluster",
  "qemu-system-arm": "qemu-system-arm",
  "qemu-system-misc": "qemu-system-riscv32",
  "qemu-user": "qemu-mips",
  socat: "socat",
  swtpm: "swtpm",
  valgrind: "valgrind",
};

/** One release of each long-term line, on which the packed SDK is tested. */
export const NODE_VERSIONS = ["20.20.2", "22.22.3", "24.16.0", "26.10.0"];

const digestOf = (data) => createHash("sha256").update(data).digest("hex").slice(0, 12);
const pinsFile = (name) => join(ROOT, "wasm/toolchain", `${name}.txt`);
const lockFile = (name) => join(ROOT, "wasm/toolchain", `${name}.linux-64.txt`);

/** Fills a cache folder once. One that an interrupted run left behind is filled again. */
function cached(name, fill) {
  const folder = join(CACHE, name);
  const marker = join(folder, ".complete");
  if (!existsSync(marker)) {
    console.error(`Installing ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    fill(folder);
    writeFileSync(marker, "");
  }
  return folder;
}

function findMicromamba() {
  if (isOnPath("micromamba")) return "micromamba";
  if (!isOnPath("python3")) {
    throw new ScriptError("the toolchain needs micromamba, or Python 3.10 or later, on PATH");
  }
  const folder = cached("micromamba", (target) => {
    const modules = join(target, "python");
    run("python3", ["-m", "pip", "install", "--target", modules, "py-rattler==0.30.0"], {
      stdio: TO_STDERR,
    });
    run("python3", [join(ROOT, "scripts/install-micromamba.py"), join(target, "prefix")], {
      stdio: TO_STDERR,
      env: { ...process.env, PYTHONPATH: modules },
    });
  });
  return join(folder, "prefix/bin/micromamba");
}

function createPrefix(prefix, ...packages) {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, ...packages];
  run(findMicromamba(), [...args, ...channel], { stdio: TO_STDERR });
}

/** A prefix is named after its package list, so clones with different pins do not collide. */
export function installPrefix(name) {
  const packageList = HAS_LOCK ? lockFile(name) : pinsFile(name);
  const folder = `${name}-${digestOf(readFileSync(packageList))}`;
  return cached(folder, (prefix) => createPrefix(prefix, "--file", packageList));
}

/** The path of a Node of this version. The first call on a machine installs it. */
export function installNode(version) {
  const folder = cached(`node-${version}`, (prefix) => createPrefix(prefix, `nodejs=${version}`));
  return join(folder, "bin/node");
}

function linkPinnedPrograms(bin) {
  return cached(`bin-${digestOf([bin, ...PINNED_PROGRAMS].join())}`, (folder) => {
    mkdirSync(folder);
    for (const name of PINNED_PROGRAMS) symlinkSync(join(bin, name), join(folder, name));
  });
}

/**
 * The environment in which emcc, clang, cmake, ninja, clang-format and clang-tidy are the pinned
 * ones, while gcc and node stay the system's. The first call on a machine installs them.
 */
export function toolchainEnv() {
  const [compilers, binaryen] = ["compilers", "binaryen"].map(installPrefix);
  const bin = join(compilers, "bin");
  return {
    ...process.env,
    PATH: [linkPinnedPrograms(bin), join(binaryen, "bin"), process.env.PATH, bin].join(delimiter),
    EM_BINARYEN_ROOT: binaryen,
  };
}

/** conda-forge lacks it, so it is compiled: unoptimised, as it runs for less time than that takes. */
function installWasmBindgen(env) {
  const manifest = readFileSync(join(ROOT, "Cargo.toml"), "utf8");
  const [, version] = /^wasm-bindgen = .*"=([\d.]+)"/m.exec(manifest);
  return cached(`wasm-bindgen-${version}`, (folder) => {
    const what = ["wasm-bindgen-cli", "--version", version, "--locked", "--bin", "wasm-bindgen"];
    run("cargo", ["install", ...what, "--root", folder], {
      stdio: TO_STDERR,
      env: { ...env, CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" },
    });
  });
}

/**
 * The environment in which cargo, its lints, wasm-pack and what that runs are the pinned ones.
 * The first call on a machine installs them.
 */
export function rustEnv() {
  const [rust, binaryen] = ["rust", "binaryen"].map(installPrefix);
  const PATH = [join(rust, "bin"), join(binaryen, "bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH };
  return { ...env, PATH: [join(installWasmBindgen(env), "bin"), PATH].join(delimiter) };
}

/** Installs the missing ones of these Debian packages, or else fails and names them. */
export function installSystemPackages(packages) {
  const missing = packages.filter((name) => !isOnPath(SYSTEM_PACKAGES[name]));
  // Debian's gcc only recommends the headers of the C library.
  const lacksHeaders = isOnPath("apt-get") && !existsSync("/usr/include/stdio.h");
  if (packages.includes("gcc") && lacksHeaders) missing.push("libc6-dev");
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !isOnPath("apt-get")) {
    throw new ScriptError(
      `this needs ${missing.join(", ")}\n` +
        `hint: on Debian or Ubuntu, run: sudo apt-get install ${missing.join(" ")}`,
    );
  }
  const options = { stdio: TO_STDERR, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  run("apt-get", ["update"], options);
  run("apt-get", ["install", "--yes", "--no-install-recommends", ...missing], options);
}

/** Installs all that the `*.native.test.ts` suites need. */
export async function installNativeTools() {
  installSystemPackages(Object.keys(SYSTEM_PACKAGES));
  PREFIXES.forEach(installPrefix);
  toolchainEnv();
  rustEnv();
  NODE_VERSIONS.forEach(installNode);
  await installLocked("tests/runtimes");
}

function writeLock(name) {
  if (!HAS_LOCK) throw new ScriptError("the locks are for linux-64: write them on that platform");
  const scratch = mkdtempSync(join(tmpdir(), "anonattest-lock-"));
  try {
    const prefix = join(scratch, name);
    createPrefix(prefix, "--file", pinsFile(name));
    const json = run(findMicromamba(), ["list", "--prefix", prefix, "--json"], { stdio: "pipe" });
    const lines = JSON.parse(json).packages.map((p) => `${p.name}=${p.version}=${p.build_string}`);
    const title = `# Every package of ${name}.txt as solved for linux-64. Written by: node scripts/toolchain.mjs --lock`;
    writeFileSync(lockFile(name), `${[title, ...lines].join("\n")}\n`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await whenMain(import.meta.url, async () => {
  const [flag, ...names] = process.argv.slice(2);
  if (flag === "--lock") (names.length > 0 ? names : PREFIXES).forEach(writeLock);
  else await installNativeTools();
});
