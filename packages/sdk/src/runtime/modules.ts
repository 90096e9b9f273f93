/** Where compiled modules come from: the inlined bytes, or the caller. */

type Binary = Uint8Array<ArrayBuffer>;

export interface InlinedWasm {
  /** The file's name and digest. The file itself has a custom section of this name. */
  readonly id: string;
  /** The bytes, or a function that imports them from a script of their own. */
  readonly base64: string | (() => Promise<string>);
}

/** Every .wasm that this entry point can load, and its module once compiled or provided. */
const modules = new Map<InlinedWasm, WebAssembly.Module | undefined>();

/** The runtime's own decoders are several times faster than `atob` and a loop. */
function decodeBase64(text: string): Binary {
  const { fromBase64 } = Uint8Array as { fromBase64?: (text: string) => Binary };
  if (fromBase64) return fromBase64(text);
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Binary } };
  if (Buffer) return Buffer.from(text, "base64");
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @internal Makes a .wasm known to `provideWasm`. */
export function declareWasm(wasm: InlinedWasm): void {
  modules.set(wasm, undefined);
}

/**
 * Supplies one of the package's .wasm files already compiled, for runtimes that forbid compiling.
 * Call it for each curve in use, before any `create…` function.
 *
 * @example
 * import wasm from "anonattest/epid-fp256bn.wasm";
 * provideWasm(wasm);
 */
export function provideWasm(module: object): void {
  if (Object.prototype.toString.call(module) !== "[object WebAssembly.Module]") {
    throw new TypeError("provideWasm takes a compiled WebAssembly.Module, not bytes or a URL");
  }
  // Another version's module may lay out its structures otherwise, and so skip a check in silence.
  const wasm = [...modules.keys()].find(
    ({ id }) => WebAssembly.Module.customSections(module, id).length > 0,
  );
  if (!wasm) {
    throw new TypeError(
      "provideWasm was given a foreign module: use the .wasm file of this version of the package",
    );
  }
  modules.set(wasm, module);
}

/** @internal Present once a workspace of this .wasm has loaded. */
export function compiledModule(wasm: InlinedWasm): WebAssembly.Module | undefined {
  return modules.get(wasm);
}

/** @internal */
export async function newInstance(wasm: InlinedWasm): Promise<WebAssembly.Instance> {
  const provided = modules.get(wasm);
  if (provided) return WebAssembly.instantiate(provided);
  const base64 = typeof wasm.base64 === "string" ? wasm.base64 : await wasm.base64();
  const { module, instance } = await WebAssembly.instantiate(decodeBase64(base64));
  modules.set(wasm, module);
  return instance;
}
