import type { SchemeName } from "@anonattest/api";
import { AnonattestError } from "@anonattest/sdk/epid";
import { readAs } from "../../../files/reading.js";
import { plainHint } from "../../../lib/problem.js";
import { loadScheme } from "../../../workers/schemes.js";
import { type FileSlot, kindOf, LABELS, type Slot } from "../inputs.js";
import type { Failure } from "../outcome.js";

export async function readSlot(slot: FileSlot, file: File): Promise<Uint8Array> {
  return readAs(file, [kindOf(slot)], slot);
}

/**
 * Decodes the files of one verification. One that does not decode is passed on as it is, so that
 * the SDK decides which of several faults comes first, as it does for the command line.
 */
export class Reader {
  readonly faults = new Map<Slot, AnonattestError>();
  readonly #held: Uint8Array[] = [];

  async decode(slot: FileSlot, contents: Uint8Array, scheme: SchemeName): Promise<Uint8Array> {
    const { decodeFile } = await loadScheme(scheme);
    let bytes = contents;
    try {
      bytes = decodeFile(contents, { kind: kindOf(slot) });
    } catch (error) {
      if (!(error instanceof AnonattestError)) throw error;
      this.faults.set(slot, error);
    }
    this.#held.push(contents, bytes);
    return bytes;
  }

  /** In the words of the file's own fault, if it did not decode. */
  failureOf(error: unknown): Failure {
    if (!(error instanceof AnonattestError) || error.code === "refused") throw error;
    const slot = error.input && error.input in LABELS ? (error.input as Slot) : undefined;
    const fault = slot && error.reason !== "list-unsupported" && this.faults.get(slot);
    const { code, reason, explanation, hint } = fault || error;
    return { status: code as Failure["status"], reason, explanation, hint: plainHint(hint), slot };
  }

  /** Any of the files may be a key in the wrong place. */
  wipe(): void {
    for (const bytes of this.#held) bytes.fill(0);
  }
}
