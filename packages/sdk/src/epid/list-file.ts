import { check } from "../errors.js";
import { toBytes } from "../inputs.js";
import { limitOf } from "../limits.js";
import { type Address, NULL, Resident } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";
import { LIST_KINDS } from "./constants.js";
import type { Core, EpidWorkspace } from "./core.js";
import type { Group } from "./group.js";
import { putVerifier, readList, reserveList } from "./structs.js";

/** What a list must be signed by and belong to. An absent part is not checked. */
interface Owner {
  readonly workspace: EpidWorkspace;
  readonly ca?: Uint8Array | undefined;
  readonly id?: Uint8Array | undefined;
}

/** Our own copy of a list file that the core has accepted. */
export class ListFile extends Resident {
  readonly version: number;
  readonly #workspace: EpidWorkspace;
  readonly #kind: number;
  readonly #input: string;

  constructor({ workspace, ca, id }: Owner, kind: ListKind, file: unknown, input: string = kind) {
    super(toBytes(file, input, limitOf(kind)).slice());
    this.#workspace = workspace;
    this.#kind = LIST_KINDS[kind];
    this.#input = input;
    this.version = workspace.call([this], (core) => {
      const list = reserveList(workspace);
      const signer = kind === "verifierRl" ? NULL : workspace.putSpan(ca);
      const gid = kind === "groupRl" ? NULL : workspace.put(id);
      check(core.anonattest_epid_list_open(list, this.#kind, this.#putSpan(), signer, gid), input);
      return readList(workspace, list).version;
    });
  }

  /** An `anonattest_epid_list`, within a call that names this resident. */
  open(core: Core): Address {
    const list = reserveList(this.#workspace);
    check(core.anonattest_epid_list_open_unchecked(list, this.#kind, this.#putSpan()), this.#input);
    return list;
  }

  /** For a VerifierRL: throws unless it was made for this base. */
  checkBase(group: Group, base: Uint8Array | undefined): void {
    const workspace = this.#workspace;
    workspace.call([group.prepared, this], (core) => {
      const verifier = putVerifier(workspace, {
        group: group.prepared.address,
        base: workspace.put(base),
        verifierRl: this.open(core),
      });
      check(core.anonattest_epid_verifier_check(verifier), this.#input);
    });
  }

  #putSpan(): Address {
    return this.#workspace.putWords(this.address, this.bytes.length);
  }
}

export function loadOptionalList(
  group: Group,
  kind: ListKind,
  file: unknown,
): ListFile | undefined {
  return file === undefined ? undefined : new ListFile(group, kind, file);
}
