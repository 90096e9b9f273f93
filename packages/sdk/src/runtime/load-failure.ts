/** Engines word a failed compilation in their own ways, so the cause is found by probing. */

import { AnonattestError } from "../errors.js";

const EMPTY_MODULE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** A type section that declares one function type, which returns a v128. */
const SIMD_TYPE_SECTION = [1, 5, 1, 0x60, 0, 1, 0x7b];

function mayCompile(): boolean {
  try {
    new WebAssembly.Module(Uint8Array.from(EMPTY_MODULE));
    return true;
  } catch {
    return false;
  }
}

function findObstacle(): string {
  if (typeof WebAssembly === "undefined") {
    return "this runtime has no WebAssembly: it is too old, or runs in a mode that turns it off";
  }
  if (!mayCompile()) {
    return (
      "compiling WebAssembly is blocked here: add 'wasm-unsafe-eval' to script-src in the page's " +
      "Content Security Policy (CSP), or in an edge runtime call provideWasm first"
    );
  }
  if (!WebAssembly.validate(Uint8Array.from([...EMPTY_MODULE, ...SIMD_TYPE_SECTION]))) {
    return "this runtime's WebAssembly lacks SIMD: the runtime or the processor is too old";
  }
  return "the WebAssembly module did not load: see this error's cause";
}

export function explainLoadFailure(cause: unknown): AnonattestError {
  if (cause instanceof RangeError) return new AnonattestError("memory", { cause });
  return new AnonattestError("webassembly-unavailable", { explanation: findObstacle(), cause });
}
