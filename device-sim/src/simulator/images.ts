import engine from "../../images/pico-engine.bin?url&inline";
import pka from "../../images/pico-pka.bin?url&inline";
import software from "../../images/pico-software.bin?url&inline";
import { acceleratorOf } from "./options.js";
import type { SimulatorOptions } from "./types.js";

const DATA_URLS = { none: software, engine, pka };

/** The options with an image: the caller's, or the committed one for their accelerator. */
export function withImage(options: SimulatorOptions): SimulatorOptions & { image: Uint8Array } {
  if (options.image !== undefined) return { ...options, image: options.image };
  const url = DATA_URLS[acceleratorOf(options)];
  const text = atob(url.slice(url.indexOf(",") + 1));
  return { ...options, image: Uint8Array.from(text, (character) => character.charCodeAt(0)) };
}
