// Vitest runs this before a suite. See scratch.mjs.

import { readdirSync } from "node:fs";

for (const name of readdirSync(".")) {
  if (name.startsWith("mutant_")) process.env[name] = "on";
}
