import { toHex } from "./bytes.js";
import type { Curve } from "./curves.js";
import { AnonattestError } from "./errors.js";
import { type BytesOrHex, viewOf } from "./inputs.js";

function loadForSet<Verifier>(load: () => Verifier): Verifier {
  try {
    return load();
  } catch (error) {
    const { reason, input, explanation } = Object(error) as AnonattestError;
    if (reason !== "file-curve" || input !== "group") throw error;
    const hint = "a set holds groups of one curve: give createVerifierSet the option curve";
    throw new AnonattestError(reason, { input, explanation, hint });
  }
}

/** Verifiers, found by the ids of their groups. */
export abstract class VerifierMap<Verifier extends { readonly groupId: string }> {
  /** Of every group in the set. */
  readonly curve: Curve;
  readonly #groupIdBytes: number;
  readonly #verifiers = new Map<string, Verifier>();

  /** @internal */
  constructor(groupIdBytes: number, curve: Curve) {
    this.curve = curve;
    this.#groupIdBytes = groupIdBytes;
  }

  get size(): number {
    return this.#verifiers.size;
  }

  /** In hex, in the order of adding. */
  groupIds(): string[] {
    return [...this.#verifiers.keys()];
  }

  /** The group's verifier, through which its own lists are updated. */
  get(groupId: BytesOrHex): Verifier | undefined {
    return this.#verifiers.get(this.#keyOf(groupId));
  }

  /** Returns whether the group was in the set. */
  delete(groupId: BytesOrHex): boolean {
    return this.#verifiers.delete(this.#keyOf(groupId));
  }

  /** @internal */
  protected insert(load: () => Verifier): Verifier {
    const verifier = loadForSet(load);
    if (this.#verifiers.has(verifier.groupId)) {
      throw new AnonattestError("group-exists", { input: "group" });
    }
    this.#verifiers.set(verifier.groupId, verifier);
    return verifier;
  }

  /** A device sends its group's id, so one of the wrong length is just unknown. */
  #keyOf(groupId: unknown): string {
    if (typeof groupId === "string") {
      return groupId.length === 2 * this.#groupIdBytes ? groupId.toLowerCase() : "";
    }
    const bytes = viewOf(groupId, "groupId", "hex digits or a Uint8Array");
    return bytes.length === this.#groupIdBytes ? toHex(bytes) : "";
  }
}
