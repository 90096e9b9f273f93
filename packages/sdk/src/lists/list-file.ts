import { check, misfitError } from "../check.js";
import { LIST_KINDS } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { isPlainText } from "../files/text/characters.js";
import { toBytes } from "../inputs.js";
import { limitOf } from "../limits.js";
import { OK, reasonOf } from "../results.js";
import { type Address, NULL, Resident, type Workspace } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";
import type { ListFormat } from "./format.js";
import { putList, readList, reserveList } from "./structs.js";

/** What a list must be signed by and belong to. An absent part is not checked. */
export interface Owner<Core> {
  readonly workspace: Workspace<Core>;
  readonly listFormat: ListFormat<Core>;
  readonly ca?: Uint8Array | undefined;
  readonly id?: Uint8Array | undefined;
}

/** Whose entries need no validating: those of an accepted list, or all of the file's own. */
type Trusted<Core> = ListFile<Core> | "all" | undefined;

/** Elsewhere, validating an entry costs no more than finding it in another list. */
const hasDearEntries = (curve: Curve, kind: ListKind) =>
  curve !== "fp256bn" && (kind === "sigRl" || kind === "verifierRl");

/** Our own copy of a list file that the core has accepted. */
export class ListFile<Core> extends Resident {
  readonly version: number;
  readonly count: number;
  /** Whether the file is just entries. Its version is then 0, and says nothing. */
  readonly isBare: boolean;
  /** The point of the basename that a VerifierRL names. */
  readonly base: Uint8Array | undefined;
  /** The name that errors give the file. */
  readonly input: string;
  readonly #workspace: Workspace<Core>;
  readonly #format: ListFormat<Core>;
  readonly #kind: number;
  readonly #gid: Uint8Array | undefined;

  constructor(
    { workspace, listFormat, ca, id }: Owner<Core>,
    kind: ListKind,
    file: unknown,
    input: string = kind,
    trusted: Trusted<Core> = undefined,
  ) {
    super(toBytes(file, input, limitOf(kind)).slice());
    this.#workspace = workspace;
    this.#format = listFormat;
    this.#kind = LIST_KINDS[kind];
    this.input = input;
    const { curve } = workspace;
    const context = { kind, ca, scheme: listFormat.scheme, curve };
    const header = workspace.call([], (core) => {
      const list = reserveList(workspace);
      const signer = listFormat.signedKinds.includes(kind) ? workspace.putSpan(ca) : NULL;
      const owner = kind === "groupRl" ? NULL : workspace.put(id);
      const span = workspace.putSpan(this.bytes);
      const { open, openAfter } = listFormat.functionsOf(core);
      const earlier = hasDearEntries(curve, kind) && this.#putTrusted(core, trusted, span);
      const result = earlier
        ? openAfter(list, this.#kind, span, signer, owner, earlier)
        : open(list, this.#kind, span, signer, owner);
      check(result, input, this.bytes, context);
      const { version, count, gid, base } = readList(workspace, list);
      const take = (at: Address, size: number) =>
        at === NULL ? undefined : workspace.take(at, size);
      return {
        version,
        count,
        gid: take(gid, listFormat.groupIdBytes),
        base: take(base, listFormat.sizes[curve].POINT_BYTES),
      };
    });
    this.version = header.version;
    this.count = header.count;
    this.isBare = listFormat.hasBareEntries && !header.gid;
    this.#gid = header.gid;
    this.base = header.base;
    // Any 32 characters are a key, so a list in hex would load, and revoke nobody.
    if (this.isBare && this.count > 1 && isPlainText(this.bytes)) {
      throw misfitError("file-size", input, this.bytes, context);
    }
  }

  /** The core's view of the list, in a call that has named it as a resident. */
  open(core: Core): Address {
    return this.#view(core, this.#workspace.putWords(this.address, this.bytes.length));
  }

  /** Throws unless this list is newer than `current`, or the same. */
  checkReplaces(current: ListFile<Core> | undefined): void {
    if (!current) return;
    const result = this.#workspace.call([], (core) => {
      // Entries are compared only under one version.
      const put = (list: ListFile<Core>) =>
        this.version === current.version ? list.putWhole(core) : list.putHeader();
      return this.#format.functionsOf(core).checkUpdate(put(current), put(this));
    });
    if (result !== OK && this.isBare) {
      throw new AnonattestError(reasonOf(result), {
        input: this.input,
        explanation: `a bare list has no version, and cannot replace version ${current.version}`,
        hint: "give the list in its signed container",
      });
    }
    if (reasonOf(result) === "list-older") {
      const explanation = `the list has version ${this.version}, but version ${current.version} is in force`;
      throw new AnonattestError("list-older", { input: this.input, explanation });
    }
    check(result, this.input);
  }

  /** A copy of the entries, end to end. */
  takeEntries(entrySize: number): Uint8Array {
    const workspace = this.#workspace;
    return workspace.call([], (core) => {
      const { entries } = readList(workspace, this.putWhole(core));
      return workspace.take(entries, this.count * entrySize);
    });
  }

  // These two copy the list in for one call, so that one that is refused leaves nothing behind.

  putHeader(index = NULL): Address {
    const workspace = this.#workspace;
    const { version, count } = this;
    const [gid, base] = [workspace.put(this.#gid), workspace.put(this.base)];
    return putList(
      workspace,
      { kind: this.#kind, version, count, gid, base, entries: NULL },
      index,
    );
  }

  putWhole(core: Core): Address {
    return this.#view(core, this.#workspace.putSpan(this.bytes));
  }

  /** NULL if there is none, also for a file that does not open: the caller finds out why. */
  #putTrusted(core: Core, trusted: Trusted<Core>, own: Address): Address {
    if (trusted !== "all") return trusted ? trusted.putWhole(core) : NULL;
    const list = reserveList(this.#workspace);
    return this.#format.functionsOf(core).openUnchecked(list, this.#kind, own) === OK ? list : NULL;
  }

  #view(core: Core, span: Address): Address {
    const list = reserveList(this.#workspace);
    check(this.#format.functionsOf(core).openUnchecked(list, this.#kind, span), this.input);
    return list;
  }
}

/** The list that `file` holds, if it may replace `current`. Without a file, `current` stays. */
export function nextList<Core>(
  owner: Owner<Core>,
  kind: ListKind,
  file: unknown,
  current?: ListFile<Core>,
): ListFile<Core> | undefined {
  if (file === undefined) return current;
  const list = new ListFile(owner, kind, file, kind, current);
  list.checkReplaces(current);
  return list.version === current?.version && !current.isBare ? current : list;
}
