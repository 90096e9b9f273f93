import type { StateStore } from "@anonattest/client";
import { type FileArgument, statsOf } from "./argument.js";
import type { Inputs } from "./inputs.js";
import { LockedFile, type LockOptions } from "./locked-file.js";

export interface StateFileOptions extends LockOptions {
  readonly maxBytes: number;
}

/** Lends a store in a locked file. An empty file, as mktemp makes one, counts as none. */
export async function withStateFile<Value>(
  file: FileArgument,
  options: StateFileOptions,
  inputs: Inputs,
  use: (store: StateStore) => Promise<Value>,
): Promise<Value> {
  const locked = await LockedFile.lock(file, options);
  let contents: Uint8Array | undefined;
  try {
    if (statsOf(file)) {
      contents = inputs.readExact("stateFile", file, () => options.maxBytes);
      locked.checkReplaceable("allow writing: it records the newest lists");
    }
    return await use({
      load: () => (contents?.length ? contents : undefined),
      save: (state) => locked.save(state),
    });
  } finally {
    contents?.fill(0);
    locked.unlock();
  }
}
