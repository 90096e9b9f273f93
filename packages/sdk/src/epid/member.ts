import { check } from "../check.js";
import { SIZES } from "../constants/epid.js";
import type { Curve } from "../curves.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  type GroupOptions,
  optional,
  textToBytes,
  toBytes,
} from "../inputs.js";
import { type ListFile, nextList, type Owner } from "../lists/list-file.js";
import { type Address, NULL } from "../runtime/workspace.js";
import { Secret, Wipeable } from "../secret.js";
import type { ListVersions } from "../verdict.js";
import { type Core, type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { Presignature, stateOf } from "./presignature.js";
import { putSigner } from "./structs.js";

export interface MemberOptions extends GroupOptions {
  /** The private key: plain or split, full or compressed. The member keeps its own copy. */
  key: Bytes;
  /** Each signature then proves that this member made none of the listed ones. */
  sigRl?: Bytes | undefined;
}

export interface PresignOptions {
  /** Signatures under one basename can be linked to each other. Without one, none can. */
  basename?: BytesOrText | undefined;
}

export interface SignOptions extends PresignOptions {
  /** From `presign` with the same basename. Signing spends it. */
  presignature?: Presignature | undefined;
}

const SIGNATURES_BEFORE_TABLES = 2;

export class Member extends Wipeable {
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  /** Whether the key is of the kind that a TPM 2.0 can hold. */
  readonly split: boolean;
  readonly #workspace: EpidWorkspace;
  readonly #member: Secret;
  readonly #owner: Owner<Core>;
  #sigRl: ListFile<Core> | undefined;
  #tables: Secret | undefined;
  #signatures = 0;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: MemberOptions) {
    super();
    const key = toBytes(options.key, "key");
    const group = new Group(workspace, options);
    this.#owner = { workspace, listFormat: group.listFormat, ca: group.ca, id: group.id };
    this.#sigRl = nextList(this.#owner, "sigRl", options.sigRl);
    const { member, split } = workspace.callWithSecrets([group.prepared], (core) => {
      const size = core.anonattest_epid_member_size();
      const loaded = workspace.reserve(size);
      check(
        core.anonattest_epid_member_load(
          loaded,
          size,
          group.prepared.address,
          workspace.putSpan(key),
          NULL,
        ),
        "key",
        key,
        { curve: workspace.curve },
      );
      return {
        split: core.anonattest_epid_member_is_split(loaded) !== 0,
        member: new Secret(workspace.take(loaded, size)),
      };
    });
    this.#workspace = workspace;
    this.#member = member;
    this.split = split;
    this.curve = workspace.curve;
    this.groupId = group.hexId;
  }

  /** The version of the SigRL in force, if there is one. */
  get listVersions(): ListVersions {
    return this.#sigRl ? { sigRl: this.#sigRl.version } : {};
  }

  /**
   * Replaces the SigRL. Throws, and keeps the old one, if the new one is not the CA's, belongs to
   * another group, is older, or has other entries under the same version.
   */
  update(lists: Pick<MemberOptions, "sigRl">): void {
    checkOptions(lists, "update", ["sigRl"]);
    this.#sigRl = nextList(this.#owner, "sigRl", lists.sigRl, this.#sigRl);
  }

  /** Throws with the code "revoked-signature" if this member is on its SigRL. */
  sign(message: BytesOrText, options: SignOptions = {}): Uint8Array {
    checkOptions(options, "sign", ["basename", "presignature"]);
    const messageBytes = textToBytes(message, "message");
    const basename = optional(textToBytes, options.basename, "basename");
    const state = optional(
      (given) => stateOf(given, this.curve),
      options.presignature,
      "presignature",
    );
    // Finishing a presignature must be quick, and uses no fixed base.
    const tables = state ? undefined : this.#tablesOnReuse();

    const workspace = this.#workspace;
    return workspace.callWithSecrets([this.#sigRl], (core) => {
      const signer = putSigner(workspace, {
        member: workspace.put(this.#member.bytes),
        tables: workspace.put(tables),
        sigRl: this.#sigRl?.open(core) ?? NULL,
        basename: workspace.putSpan(basename),
      });
      const size = core.anonattest_epid_signature_size(signer);
      const signature = workspace.reserve(size);
      const rest = [
        signer,
        workspace.putSpan(messageBytes),
        workspace.putEntropy({ isHedged: true }),
      ] as const;
      const result = state
        ? this.#spend(state, (presignature) =>
            core.anonattest_epid_sign_presigned(signature, size, presignature, ...rest),
          )
        : core.anonattest_epid_sign(signature, size, ...rest);
      check(result);
      return workspace.take(signature, size);
    });
  }

  /** Does nearly all the work of one signature before its message is known. */
  presign(options: PresignOptions = {}): Presignature {
    checkOptions(options, "presign", ["basename"]);
    const basename = optional(textToBytes, options.basename, "basename");
    const tables = this.#tablesOnReuse();

    const workspace = this.#workspace;
    return this.#withMember((core, member) => {
      const signer = putSigner(workspace, {
        member,
        tables: workspace.put(tables),
        sigRl: NULL,
        basename: workspace.putSpan(basename),
      });
      const size = core.anonattest_epid_presignature_size();
      const presignature = workspace.reserve(size);
      check(core.anonattest_epid_presign(presignature, size, signer, workspace.putEntropy()));
      // Presigning advances the member's state.
      const { bytes } = this.#member;
      bytes.set(workspace.view(member, bytes.length));
      return new Presignature(workspace.take(presignature, size), this.curve);
    });
  }

  /** The pairing values that Intel's signer stores. They identify the member: keep them secret. */
  exportPrecomputation(): Uint8Array {
    const { MEMBER_PRECOMPUTATION_BYTES } = SIZES[this.curve];
    const workspace = this.#workspace;
    return this.#withMember((core, member) => {
      const precomputation = workspace.reserve(MEMBER_PRECOMPUTATION_BYTES);
      check(core.anonattest_epid_member_precomputation(precomputation, member));
      return workspace.take(precomputation, MEMBER_PRECOMPUTATION_BYTES);
    });
  }

  override wipe(): void {
    this.#member.wipe();
    this.#tables?.wipe();
  }

  #withMember<T>(action: (core: Core, member: Address) => T): T {
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => action(core, workspace.put(this.#member.bytes)));
  }

  #tablesOnReuse(): Uint8Array | undefined {
    if (!this.#tables && this.#signatures++ >= SIGNATURES_BEFORE_TABLES) {
      this.#tables = this.#withMember((core, member) => {
        const size = core.anonattest_epid_member_tables_size();
        const tables = this.#workspace.reserve(size);
        check(core.anonattest_epid_member_tables_build(tables, size, member));
        return new Secret(this.#workspace.take(tables, size));
      });
    }
    return this.#tables?.bytes;
  }

  /** Moves the state to the core and back, so that no exception can leave a usable second copy. */
  #spend(state: Uint8Array, finish: (presignature: Address) => number): number {
    const presignature = this.#workspace.put(state);
    state.fill(0);
    const result = finish(presignature);
    state.set(this.#workspace.view(presignature, state.length));
    return result;
  }
}

/**
 * Loads a private key, after checking it against its group.
 *
 * @example
 * const member = await createMember({ group, key, ca, sigRl });
 * const signature = member.sign(message);
 */
export async function createMember(options: MemberOptions): Promise<Member> {
  checkOptions(options, "createMember", ["group", "key", "ca", "sigRl"]);
  return withWorkspace(options, (workspace, given) => new Member(workspace, given));
}
