// One sample of sections/cold-start.mjs: prints the milliseconds that this new process needs.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { mclEpid, startMcl } from "./mcl.mjs";

const require = createRequire(import.meta.url);
const vector = (name) => readFileSync(new URL(`../vectors/epid/${name}`, import.meta.url));
const [contender, loader] = process.argv.slice(2);
const load = loader === "require" ? require : (name) => import(name);

async function timeOurs() {
  const [group, signature, message] = [
    "sha256/group.bin",
    "sigs/sha256-plain-random-base.bin",
    "msg/text.bin",
  ].map(vector);
  const start = performance.now();
  const { createVerifier } = await load("@anonattest/sdk/epid");
  const { status } = (await createVerifier({ group })).verify(signature, message);
  if (status !== "valid") throw new Error(`the signature was ${status}`);
  return performance.now() - start;
}

async function timeMcl() {
  const start = performance.now();
  const loaded = await load("mcl-wasm");
  const mcl = loaded.default ?? loaded;
  const checkSubgroup = await startMcl(mcl, "fp256bn");
  const initialised = performance.now();
  const { drawInputs, verify } = mclEpid(mcl, checkSubgroup);
  const inputs = drawInputs();
  const drawn = performance.now();
  verify(inputs);
  return performance.now() - drawn + (initialised - start);
}

console.log(await (contender === "mcl" ? timeMcl() : timeOurs()));
