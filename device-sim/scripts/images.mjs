// Rebuilds the Pico images in device-sim/images, which the simulator runs.

import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT, whenMain } from "../../scripts/run.mjs";
import { buildFirmware } from "./firmware.mjs";

/** The CMake options of each image, by the accelerator that it drives. */
export const IMAGES = {
  none: { file: "pico-software.bin", options: {} },
  engine: { file: "pico-engine.bin", options: { ANONATTEST_ACCELERATOR: "engine" } },
  pka: { file: "pico-pka.bin", options: { ANONATTEST_ACCELERATOR: "pka" } },
};

export const committedPath = (accelerator) =>
  join(ROOT, "device-sim/images", IMAGES[accelerator].file);

/** The bytes of an image, as the sources build it now. */
export async function buildImage(accelerator) {
  const elf = await buildFirmware("pico", { options: IMAGES[accelerator].options });
  return readFileSync(elf.replace(/\.elf$/, ".bin"));
}

await whenMain(import.meta.url, async () => {
  for (const accelerator of Object.keys(IMAGES)) {
    const image = await buildImage(accelerator);
    writeFileSync(committedPath(accelerator), image);
    console.log(`${relative(ROOT, committedPath(accelerator))}: ${image.length} bytes`);
  }
});
