// Rebuilds the committed files in wasm/prebuilt with the pinned toolchain: the named modules, or all.
// Flags go to emcc: --profiling-funcs, for example, keeps function names.

import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, ScriptError, whenMain } from "../scripts/run.mjs";
import { toolchainEnv } from "../scripts/toolchain.mjs";
import { buildEta } from "./eta/build.mjs";
import { COMPILE_FLAGS, LINK_FLAGS, MODULES } from "./modules.mjs";

export const PREBUILT = join(ROOT, "wasm/prebuilt");

/** Builds one of MODULES into `folder`, and returns the path of its file. */
export function buildModule(name, folder, extraFlags = []) {
  const { sources, symbols, flags: ownFlags } = MODULES[name];
  const exportFlag = `-sEXPORTED_FUNCTIONS=${symbols.map((symbol) => `_${symbol}`).join()}`;
  const output = join(folder, `${name}.wasm`);
  mkdirSync(folder, { recursive: true });
  const flags = [...COMPILE_FLAGS, ...LINK_FLAGS, ...ownFlags, exportFlag, ...extraFlags];
  run("emcc", [...sources, ...flags, "-o", output], { env: toolchainEnv() });
  chmodSync(output, 0o644);
  return output;
}

await whenMain(import.meta.url, () => {
  const all = [...Object.keys(MODULES), "eta"];
  const args = process.argv.slice(2);
  const named = all.filter((name) => args.includes(name));
  const flags = args.filter((arg) => !all.includes(arg));
  if (flags.length > 0 && !flags[0].startsWith("-")) {
    throw new ScriptError(`there is no module ${flags[0]}\nhint: name any of ${all.join(", ")}`);
  }
  for (const name of named.length > 0 ? named : all) {
    const path = name === "eta" ? buildEta(PREBUILT) : buildModule(name, PREBUILT, flags);
    const { size } = statSync(path);
    console.log(`wasm/prebuilt/${name}.wasm: ${size} bytes`);
  }
});
