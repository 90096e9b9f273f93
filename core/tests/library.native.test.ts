// The static library as a user builds it: plain CMake, and the default options.

import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { compilerCache } from "../../scripts/cmake.mjs";
import { ROOT } from "../../scripts/run.mjs";
import { scratchFolder } from "../../tests/support/processes.ts";
import { execute } from "./support/builds.ts";

const MEMORY_FUNCTIONS = ["memcpy", "memmove", "memset"];
/** What compilers add by themselves: a stack guard, arithmetic such as __udivdi3, and the GOT. */
const COMPILER_SUPPORT = /^(__stack_chk_\w+|__[a-z]+[sdt]i[234]|_GLOBAL_OFFSET_TABLE_)$/;

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).sort();

describe.each(["gcc", "clang"])("with %s", (compiler) => {
  const scratch = scratchFolder();
  const prefix = join(scratch, "installed");
  const library = join(prefix, "lib/libanonattest.a");
  let log = "";

  beforeAll(async () => {
    const build = join(scratch, "build");
    const options = ["-GNinja", `-DCMAKE_C_COMPILER=${compiler}`, "-DCMAKE_INSTALL_LIBDIR=lib"];
    options.push(`-DCMAKE_C_COMPILER_LAUNCHER=${compilerCache(scratch)}`);
    symlinkSync(join(ROOT, "core"), join(scratch, "core"));
    for (const args of [
      ["-S", join(scratch, "core"), "-B", build, ...options],
      ["--build", build],
      ["--install", build, "--prefix", prefix],
    ]) {
      const { stdout, stderr } = await execute("cmake", args);
      log += stdout + stderr;
    }
  });

  async function symbols(...flags) {
    const { stdout } = await execute("nm", ["--portability", ...flags, library]);
    return [...stdout.matchAll(/^(\S+) \w\b/gm)].map(([, name]) => name);
  }

  test("it builds without a warning, and installs the public headers", () => {
    expect(log).not.toMatch(/warning/i);
    expect(filesUnder(join(prefix, "include"))).toEqual(filesUnder(join(ROOT, "core/include")));
  });

  test("it exports only names that begin with anonattest_", async () => {
    const exported = await symbols("--extern-only", "--defined-only");
    expect(exported).toContain("anonattest_epid_verify");
    expect(exported.filter((name) => !name.startsWith("anonattest_"))).toEqual([]);
  });

  test("it needs only memcpy, memmove and memset", async () => {
    const provided = [...MEMORY_FUNCTIONS, ...(await symbols("--extern-only", "--defined-only"))];
    const needed = await symbols("--undefined-only");
    expect(needed).toContain("memset");
    expect(
      needed.filter((name) => !provided.includes(name) && !COMPILER_SUPPORT.test(name)),
    ).toEqual([]);
  });

  test("it has no writable data", async () => {
    const { stdout } = await execute("size", ["-A", library]);
    const sections = [...stdout.matchAll(/^(\.\S+) +[1-9]/gm)].map(([, name]) => name);
    expect(sections).toContain(".text.anonattest_epid_verify");
    // .data.rel.ro holds constant pointers, which only a loader writes.
    expect(sections.filter((name) => /^\.[ts]?(bss|data(?!\.rel\.ro))/.test(name))).toEqual([]);
  });

  test("DAA's secure signer links nothing of G2, the tower or the pairing", async () => {
    // The constant FQ2_ONE also holds the 1 of Fq.
    const beyondG1 = /g2|fq2(?!_ONE)|fq6|fq12|gt_|twist|miller|pairing|final_exp|frobenius/i;
    async function linkedWith(...functions) {
      const program = join(scratch, "linked");
      const roots = functions.map((name) => `-Wl,--require-defined=anonattest_daa_${name}`);
      await execute("gcc", [
        "-nostartfiles",
        "-Wl,--gc-sections,-e0",
        ...roots,
        library,
        "-o",
        program,
      ]);
      return (await execute("nm", ["--just-symbols", program])).stdout.split("\n");
    }
    const header = readFileSync(join(prefix, "include/anonattest/daa/signer.h"), "utf8");
    const signer = await linkedWith(...header.match(/(?<=anonattest_daa_)\w+(?=\()/g));
    expect(signer).toContain("anonattest_daa_signer_prove");
    expect(signer.filter((name) => beyondG1.test(name))).toEqual([]);
    expect((await linkedWith("verify")).filter((name) => beyondG1.test(name))).not.toEqual([]);
  });

  test("each installed header stands alone, and a program links against the library", async () => {
    const flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", `-I${prefix}/include`];
    const source = join(scratch, "main.c");
    for (const header of filesUnder(join(prefix, "include")).filter((name) =>
      name.endsWith(".h"),
    )) {
      writeFileSync(source, `#include <${header}>\n`);
      await execute(compiler, [...flags, "-fsyntax-only", source]);
    }
    writeFileSync(
      source,
      `#include <stdio.h>
       #include <anonattest/epid/lists.h>
       int main(void) { printf("%zu", anonattest_epid_list_size(ANONATTEST_EPID_SIG_RL, 2)); }`,
    );
    await execute(compiler, [...flags, source, library, "-o", join(scratch, "main")]);
    expect((await execute(join(scratch, "main"), [])).stdout).toBe(String(24 + 2 * 128));
  });
});
