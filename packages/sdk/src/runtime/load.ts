import { AnonattestError } from "../errors.js";
import { isBytes, viewOf } from "../inputs.js";
import { LIMITS } from "../limits.js";
import { copyOf } from "../secret.js";
import { type RuntimeExports, Workspace } from "./workspace.js";

type Binary = Uint8Array<ArrayBuffer>;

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

async function instantiate<Core>(base64: string): Promise<Workspace<Core>> {
  try {
    const { instance } = await WebAssembly.instantiate(decodeBase64(base64));
    return new Workspace(instance.exports as Core & RuntimeExports);
  } catch (cause) {
    const isOutOfMemory = cause instanceof RangeError;
    throw new AnonattestError(isOutOfMemory ? "memory" : "webassembly-unavailable", { cause });
  }
}

/** The options as they are now. `copies` receives the bytes that had to be copied. */
function snapshot<Options extends object>(options: Options, copies: Uint8Array[]): Options {
  const fixed = Object.create(options);
  for (const [name, given] of Object.entries(options)) {
    // What is larger than any limit will be refused, so it is not worth a copy.
    const isCopied = isBytes(given) && given.byteLength <= LIMITS.message;
    const value = isCopied ? copyOf(viewOf(given, name)) : given;
    if (isCopied) copies.push(value);
    Object.defineProperty(fixed, name, { value });
  }
  return fixed;
}

/** Calls `create` with the options as they were at the call, even if the module has to load. */
export type WithWorkspace<Core> = <Options extends object, T>(
  options: Options,
  create: (workspace: Workspace<Core>, options: Options) => T,
) => Promise<T>;

/** The module is instantiated on first use, and then shared. A failed attempt is not kept. */
export function lazyWorkspace<Core>(base64: string): WithWorkspace<Core> {
  let workspace: Workspace<Core> | undefined;
  let loading: Promise<Workspace<Core>> | undefined;

  return async (options, create) => {
    if (workspace) return create(workspace, options);
    const copies: Uint8Array[] = [];
    try {
      const fixed = snapshot(options, copies);
      loading ??= instantiate<Core>(base64).catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
      workspace = await loading;
      return create(workspace, fixed);
    } finally {
      for (const copy of copies) copy.fill(0);
    }
  };
}
