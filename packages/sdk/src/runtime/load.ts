import { isBytes, viewOf } from "../inputs.js";
import { LIMITS } from "../limits.js";
import { copyOf } from "../secret.js";
import { explainLoadFailure } from "./load-failure.js";
import { declareWasm, type InlinedWasm, newInstance } from "./modules.js";
import { type RuntimeExports, Workspace } from "./workspace.js";

async function instantiate<Core>(wasm: InlinedWasm): Promise<Workspace<Core>> {
  try {
    const { exports } = await newInstance(wasm);
    return new Workspace(exports as Core & RuntimeExports);
  } catch (cause) {
    throw explainLoadFailure(cause);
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
export function lazyWorkspace<Core>(wasm: InlinedWasm): WithWorkspace<Core> {
  declareWasm(wasm);
  let workspace: Workspace<Core> | undefined;
  let loading: Promise<Workspace<Core>> | undefined;

  return async (options, create) => {
    if (workspace) return create(workspace, options);
    const copies: Uint8Array[] = [];
    try {
      const fixed = snapshot(options, copies);
      loading ??= instantiate<Core>(wasm).catch((error: unknown) => {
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
