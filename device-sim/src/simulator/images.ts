import engine from "../../images/pico-engine.bin?url&inline";
import pka from "../../images/pico-pka.bin?url&inline";
import software from "../../images/pico-software.bin?url&inline";
import { acceleratorOf, curveOf } from "./options.js";
import type { SimulatorOptions } from "./types.js";

const DATA_URLS = { none: software, engine, pka };

export type Complete = SimulatorOptions & { image: Uint8Array };

function bytesOf(url: string): Uint8Array {
  const text = atob(url.slice(url.indexOf(",") + 1));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/**
 * Calls `start` with an image: the caller's, or the committed one for their curve and accelerator.
 * It does so at once unless that must be loaded, so the caller's bytes are copied as early as can be.
 */
export async function withImage<Started>(
  options: SimulatorOptions,
  start: (options: Complete) => Started | Promise<Started>,
): Promise<Started> {
  if (options.image !== undefined) return start({ ...options, image: options.image });
  const url =
    curveOf(options) === "fp256bn"
      ? DATA_URLS[acceleratorOf(options)]
      : (await import("./bls12-381-image.js")).dataUrl;
  return start({ ...options, image: bytesOf(url) });
}
