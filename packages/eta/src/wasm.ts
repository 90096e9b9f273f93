/** Loads the module, and turns what it throws into errors. */

import { initSync } from "../../../wasm/prebuilt/eta.js";
import inlined from "../../../wasm/prebuilt/eta.wasm";
import { EtaError } from "./errors.js";

/** @internal The exports of wasm/eta. They work once `load` has finished. */
export * as wasm from "../../../wasm/prebuilt/eta.js";

let loading: Promise<unknown> | undefined;

function moduleBytes(): Uint8Array<ArrayBuffer> {
  const text = atob(inlined.base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** @internal A failed attempt is not kept. */
export async function load(): Promise<void> {
  try {
    // The glue's own asynchronous loader touches `Response`, which makes Node load its HTTP client.
    loading ??= WebAssembly.compile(moduleBytes()).then((module) => initSync({ module }));
    await loading;
  } catch (cause) {
    loading = undefined;
    const hint =
      "it needs WebAssembly with SIMD, and in a page 'wasm-unsafe-eval' in the script-src of the " +
      "Content Security Policy; an edge runtime that forbids compiling cannot run it";
    throw new EtaError("webassembly-unavailable", "the module did not load", hint, { cause });
  }
}

/** @internal Runs exports, which throw a refusal as a string: see wasm/eta/src/refusal.rs. */
export function call<T>(exports: () => T): T {
  try {
    return exports();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const [code = "", explanation = "", hint = "", input] = thrown.split("\n");
    throw new EtaError(code, input ? `${input}: ${explanation}` : explanation, hint);
  }
}
