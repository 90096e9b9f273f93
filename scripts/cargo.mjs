// `npm run cargo -- ARGUMENTS`: the pinned cargo, from the repository's root.

import { run, whenMain } from "./run.mjs";
import { rustEnv } from "./toolchain.mjs";

await whenMain(import.meta.url, () => run("cargo", process.argv.slice(2), { env: rustEnv() }));
