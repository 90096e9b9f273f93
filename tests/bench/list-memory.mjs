// Prints the bytes that the module and one verifier take, once it has verified. Needs --expose-gc.
// The argument is a folder with the files `group`, `signature`, and one list named after its kind.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { createVerifier } from "@anonattest/sdk/epid";

async function bytesInUse() {
  for (let pass = 0; pass < 2; pass++) {
    globalThis.gc();
    await setImmediate();
  }
  return process.memoryUsage().external; // array buffers, and the module's memory
}

const folder = process.argv[2];
const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
const { signature, ...options } = Object.fromEntries(files);

const before = await bytesInUse();
const verifier = await createVerifier(options);
const { status } = verifier.verify(signature, "");
const after = await bytesInUse();
// Using them again keeps them from being collected early.
if (verifier.groupId && files.length > 0 && status === "valid") console.log(after - before);
else throw new Error(`a fresh signature was ${status}`);
