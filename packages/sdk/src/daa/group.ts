import { toHex } from "../bytes.js";
import { GROUP_ID_BYTES, SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { bareGroupOf } from "../files/daa-container.js";
import { type GroupOptions, optional, toBytes } from "../inputs.js";
import { Resident } from "../runtime/workspace.js";
import { wordingOf } from "../scheme-wording.js";
import { check } from "./check.js";
import type { DaaWorkspace } from "./core.js";
import { LIST_FORMAT } from "./lists.js";

/** @internal A validated group, prepared for use. */
export class Group {
  readonly workspace: DaaWorkspace;
  readonly curve: Curve;
  readonly listFormat = LIST_FORMAT;
  readonly prepared: Resident;
  readonly id: Uint8Array;
  readonly hexId: string;
  /** X and Y. */
  readonly key: Uint8Array;
  /** The key, with its proof if it came with one. */
  readonly bare: Uint8Array;
  /** The certificate that authenticated it, which must also authenticate its lists. */
  readonly ca: Uint8Array | undefined;
  readonly #isProven: boolean;

  constructor(workspace: DaaWorkspace, options: GroupOptions, input = "group") {
    const file = toBytes(options.group, input);
    const ca = optional(toBytes, options.ca, "ca")?.slice();
    const { curve } = workspace;
    const loaded = workspace.call([], (core) => {
      const size = core.anonattest_daa_group_size();
      const group = workspace.reserve(size);
      const result = core.anonattest_daa_group_load(
        group,
        size,
        workspace.putSpan(file),
        workspace.putSpan(ca),
      );
      check(result, input, file, { kind: "group", ca, curve });
      return {
        prepared: workspace.take(group, size),
        id: workspace.take(core.anonattest_daa_group_id(group), GROUP_ID_BYTES),
        key: workspace.take(core.anonattest_daa_group_key(group), SIZES[curve].GROUP_KEY_BYTES),
        isProven: core.anonattest_daa_group_is_proven(group) !== 0,
      };
    });
    this.workspace = workspace;
    this.curve = curve;
    this.prepared = new Resident(loaded.prepared);
    this.id = loaded.id;
    this.hexId = toHex(loaded.id);
    this.key = loaded.key;
    this.bare = bareGroupOf(file).slice();
    this.ca = ca;
    this.#isProven = loaded.isProven;
  }

  /** Anonymity rests on the issuer's proof, so nobody joins a group without one. */
  checkProven(): void {
    if (this.#isProven) return;
    const reason = "group-unproven";
    throw new AnonattestError(reason, { input: "group", ...wordingOf(reason, "daa", this.curve) });
  }

  /** Throws unless this group's issuer made the credential; with a `hello`, for the key in it. */
  checkCredential(credential: Uint8Array, input: string, hello?: Uint8Array): void {
    const { workspace, prepared } = this;
    const result = workspace.callWithSecrets([prepared], (core) =>
      core.anonattest_daa_credential_check(
        prepared.address,
        workspace.putSpan(credential),
        workspace.putSpan(hello),
        workspace.putEntropy({ isHedged: true }),
      ),
    );
    check(result, input, credential, { kind: "credential", curve: this.curve });
  }
}

/** @internal The point J of a basename that is not empty, and the counter that gave it. */
export function baseOf(workspace: DaaWorkspace, basename: Uint8Array) {
  const { POINT_BYTES } = SIZES[workspace.curve];
  return workspace.call([], (core) => {
    const base = workspace.reserve(POINT_BYTES);
    const counter = workspace.reserveWords(1);
    check(
      core.anonattest_daa_hash_basename(base, counter, workspace.putSpan(basename)),
      "basename",
    );
    return { base: workspace.take(base, POINT_BYTES), counter: workspace.word(counter, 0) };
  });
}
