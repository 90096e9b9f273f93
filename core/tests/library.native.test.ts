// The static library as a user builds it: plain CMake, and the default options.

import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { compilerCache } from "../../scripts/cmake.mjs";
import { ROOT } from "../../scripts/run.mjs";
import { scratchFolder } from "../../tests/support/processes.ts";
import { FP256BN_ONLY } from "../../wasm/modules.mjs";
import { execute } from "./support/builds.ts";

const MEMORY_FUNCTIONS = ["memcpy", "memmove", "memset"];
/** What compilers add by themselves: a stack guard, arithmetic such as __udivdi3, and the GOT. */
const COMPILER_SUPPORT = /^(__stack_chk_\w+|__[a-z]+[sdt]i[234]|_GLOBAL_OFFSET_TABLE_)$/;

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).sort();

const CURVE_HEADER = readFileSync(join(ROOT, "core/include/anonattest/curve.h"), "utf8");
const RENAMED = [...CURVE_HEADER.matchAll(/^#define (anonattest_\w+) (\w+)$/gm)];
const onBls12381 = (name) => name.replace("anonattest_", "anonattest_bls12_381_");
/** What the units that are compiled once export. */
const SHARED = /^anonattest_(ca_(?!sign$)|p256_|sha2_|wipe$)/;

/** The macro for each size in docs/bls12-381-formats.md, in the order of the page. */
const DOCUMENTED_SIZES = [
  ["Group", "EPID_GROUP"],
  ["Issuer key", "EPID_ISSUER_KEY"],
  ["Join request", "EPID_PLAIN_REQUEST"],
  ["Credential", "EPID_CREDENTIAL"],
  ["Member key", "EPID_KEY"],
  ["Member's precomputation", "EPID_MEMBER_PRECOMPUTATION"],
  ["Group key", "DAA_GROUP_KEY", "DAA_ISSUER_PUBLIC"],
  ["Issuer key", "DAA_ISSUER_KEY"],
  ["Join request", "DAA_REQUEST"],
  ["Credential", "DAA_CREDENTIAL", "DAA_ISSUED"],
  ["Signature", "DAA_SIGNATURE"],
  ["Hello", "DAA_HELLO"],
  ["Challenge", "DAA_CHALLENGE"],
  ["Response", "DAA_RESPONSE"],
  ["Issuer's pending join", "DAA_PENDING"],
  ["Signer's membership", "DAA_MEMBERSHIP"],
];

test("the headers have the sizes of BLS12-381 that its page gives", async () => {
  let page = readFileSync(join(ROOT, "docs/bls12-381-formats.md"), "utf8");
  const assertions = DOCUMENTED_SIZES.flatMap(([file, ...macros]) => {
    page = page.slice(page.indexOf(`| ${file} |`));
    const sizes = page.split("|")[2].replaceAll(",", "").split("or");
    return macros.map((name, i) => `_Static_assert(ANONATTEST_${name}_BYTES == ${sizes[i]}, "");`);
  });
  const source = join(scratchFolder(), "sizes.c");
  writeFileSync(source, ['#include "side.h"', ...assertions].join("\n"));
  const folders = ["include", "tests/harness", "tests/linked"].map(
    (name) => `-I${ROOT}/core/${name}`,
  );
  await execute("gcc", ["-DANONATTEST_BLS12_381", "-fsyntax-only", ...folders, source]);
});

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

  test("curve.h renames every function that depends on the curve, and no other", async () => {
    const exported = await symbols("--extern-only", "--defined-only");
    const usual = exported.filter((name) => !name.includes("_bls12_381_") && !SHARED.test(name));
    expect(RENAMED.map(([, from, to]) => [from, to]).sort()).toEqual(
      usual.sort().map((name) => [name, onBls12381(name)]),
    );
    expect(exported.filter((name) => name.includes("_bls12_381_")).sort()).toEqual(
      usual.filter((name) => !FP256BN_ONLY.test(name)).map(onBls12381),
    );
  });

  test("one program has both curves, and each refuses what the other made", async () => {
    const tests = join(ROOT, "core/tests");
    const flags = [`-I${prefix}/include`, `-I${tests}/harness`, '-DVECTORS=""', "-Werror"];
    const [second, program] = ["side.o", "both"].map((name) => join(scratch, name));
    const side = join(tests, "linked/side.c");
    await execute(compiler, [...flags, "-DANONATTEST_BLS12_381", "-c", side, "-o", second]);
    const others = ["linked/main.c", "harness/harness.c"].map((name) => join(tests, name));
    await execute(compiler, [...flags, side, second, ...others, library, "-o", program]);
    expect(await execute(program, [])).toEqual({ stdout: "", stderr: "" });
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

  test.each(["anonattest_daa_", "anonattest_bls12_381_daa_"])(
    "the signer of %s links nothing of G2, the tower or the pairing",
    async (start) => {
      // The constant FQ2_ONE also holds the 1 of Fq.
      const beyondG1 = /g2|fq2(?!_ONE)|fq6|fq12|gt_|twist|miller|pairing|final_exp|frobenius/i;
      async function linkedWith(...functions) {
        const program = join(scratch, "linked");
        const roots = functions.map((name) => `-Wl,--require-defined=${start}${name}`);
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
      expect(signer).toContain(`${start}signer_prove`);
      expect(signer.filter((name) => beyondG1.test(name))).toEqual([]);
      expect((await linkedWith("verify")).filter((name) => beyondG1.test(name))).not.toEqual([]);
    },
  );

  test("each installed header stands alone, and a program links against the library", async () => {
    const flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", `-I${prefix}/include`];
    const source = join(scratch, "main.c");
    const headers = filesUnder(join(prefix, "include")).filter((name) => name.endsWith(".h"));
    const units = headers.map((header, i) => {
      const unit = join(scratch, `header${i}.c`);
      writeFileSync(unit, `#include <${header}>\nint main(void);\n`); // ISO C has no empty unit
      return unit;
    });
    for (const curve of ["-U", "-D"]) {
      await execute(compiler, [
        ...flags,
        `${curve}ANONATTEST_BLS12_381`,
        "-fsyntax-only",
        ...units,
      ]);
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
