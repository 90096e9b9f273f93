import { CURVES, type Curve } from "../curves.js";
import { curveInHeader } from "../files/header.js";
import { isBytes, toChoice, viewOf } from "../inputs.js";
import { LIMITS } from "../limits.js";
import { copyOf } from "../secret.js";
import { explainLoadFailure } from "./load-failure.js";
import { declareWasm, type InlinedWasm, newInstance } from "./modules.js";
import { type RuntimeExports, Workspace } from "./workspace.js";

/** The functions of every curve under one set of names, as core/include/anonattest/curve.h has it. */
function withPlainNames(exports: WebAssembly.Exports): unknown {
  return Object.fromEntries(
    Object.entries(exports).map(([name, value]) => [name.replace("_bls12_381_", "_"), value]),
  );
}

async function instantiate<Core>(wasm: InlinedWasm, curve: Curve): Promise<Workspace<Core>> {
  try {
    const { exports } = await newInstance(wasm);
    return new Workspace(withPlainNames(exports) as Core & RuntimeExports, curve);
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

/** The options that can say which curve a call is about. The first that is given decides. */
const FILES_WITH_CURVES = ["group", "groupRl", "file", "seed"];

function curveIn(options: object): Curve {
  const given = options as Record<string, unknown>;
  if (given.curve !== undefined) return toChoice(given.curve, "curve", CURVES);
  const file = FILES_WITH_CURVES.map((name) => given[name]).find(isBytes);
  return file ? curveInHeader(viewOf(file, "file")) : CURVES[0];
}

/**
 * Calls `create` with the options as they were at the call, even if the module has to load. The
 * workspace is of the curve that they name, or else of their group's.
 */
export type WithWorkspace<Core> = <Options extends object, T>(
  options: Options,
  create: (workspace: Workspace<Core>, options: Options) => T,
) => Promise<T>;

export interface Workspaces<Core> {
  readonly withWorkspace: WithWorkspace<Core>;
  /** For a call that cannot wait: the curve's workspace, if anything has loaded it. */
  loadedWorkspace(curve: Curve): Workspace<Core> | undefined;
}

/** Each module is instantiated on first use, and then shared. A failed attempt is not kept. */
export function lazyWorkspaces<Core>(files: Record<Curve, InlinedWasm>): Workspaces<Core> {
  for (const curve of CURVES) declareWasm(files[curve]);
  const loaded: { [Of in Curve]?: Workspace<Core> } = {};
  const loading: { [Of in Curve]?: Promise<Workspace<Core>> } = {};

  const withWorkspace: WithWorkspace<Core> = async (options, create) => {
    const curve = curveIn(options);
    if (loaded[curve]) return create(loaded[curve], options);
    const copies: Uint8Array[] = [];
    try {
      const fixed = snapshot(options, copies);
      loading[curve] ??= instantiate<Core>(files[curve], curve).catch((error: unknown) => {
        delete loading[curve];
        throw error;
      });
      loaded[curve] = await loading[curve];
      return create(loaded[curve], fixed);
    } finally {
      for (const copy of copies) copy.fill(0);
    }
  };
  return { withWorkspace, loadedWorkspace: (curve) => loaded[curve] };
}
