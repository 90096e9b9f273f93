// npm run build:images [-- NAME...] rebuilds the Pico images in device-sim/images, which the
// simulator runs.

import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { buildFirmware, CURVE_OPTIONS } from "./firmware.mjs";

/** The CMake options of each image on FP256BN, by the accelerator that it drives. */
export const IMAGES = {
  none: { file: "pico-software.bin", options: {} },
  engine: { file: "pico-engine.bin", options: { ANONATTEST_ACCELERATOR: "engine" } },
  pka: { file: "pico-pka.bin", options: { ANONATTEST_ACCELERATOR: "pka" } },
};

export const ALL_IMAGES = {
  ...IMAGES,
  "bls12-381": { file: "pico-bls12-381.bin", options: CURVE_OPTIONS["bls12-381"] },
};

export const committedPath = (name) => join(ROOT, "device-sim/images", ALL_IMAGES[name].file);

/** The bytes of an image, as the sources build it now. */
export async function buildImage(name, { isCached } = {}) {
  const elf = await buildFirmware("pico", { options: ALL_IMAGES[name].options, isCached });
  return readFileSync(elf.replace(/\.elf$/, ".bin"));
}

await whenMain(import.meta.url, async () => {
  const names = Object.keys(ALL_IMAGES);
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new ScriptError(`there is no image ${unknown}\nhint: choose from ${names.join(", ")}`);
  }
  for (const name of named.length > 0 ? named : names) {
    // The tests build it through the cache, and so check the one against the other.
    const image = await buildImage(name, { isCached: false });
    writeFileSync(committedPath(name), image);
    console.log(`${relative(ROOT, committedPath(name))}: ${image.length} bytes`);
  }
});
