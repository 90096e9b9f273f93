import { CaKey, type CaOptions, workspaceFor } from "../ca.js";
import { CONTAINER_OVERHEAD } from "../constants/daa.js";
import { LIST_KINDS } from "../constants/shared.js";
import { type Bytes, checkOptions, viewOf } from "../inputs.js";
import { putList } from "../lists/structs.js";
import { check } from "./check.js";
import { loadedWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { RevocationList } from "./revocation-list.js";

/** The authority that signs groups and lists, with ECDSA on P-256. One key may serve both schemes. */
export class Ca extends CaKey {
  /** Returns the group in a signed container. It refuses one that would not load. */
  sign(type: "group", file: Bytes): Uint8Array {
    if (type !== "group") {
      throw new TypeError(
        'type must be "group": a bare list has no group or version, so use signList',
      );
    }
    const workspace = workspaceFor(viewOf(file, "file"), loadedWorkspace);
    const { prepared, bare } = new Group(workspace, { group: file }, "file");
    const size = bare.length + CONTAINER_OVERHEAD;
    return workspace.callWithSecrets([prepared], (core) => {
      const signed = workspace.reserve(size);
      const key = this.putKey(workspace);
      check(core.anonattest_daa_group_sign(signed, prepared.address, key, workspace.putEntropy()));
      return workspace.take(signed, size);
    });
  }

  /** Returns the list in a signed container, with its group, its version and any basename. */
  signList(list: RevocationList): Uint8Array {
    if (!(list instanceof RevocationList)) {
      throw new TypeError("signList takes the object that createRevocationList returned");
    }
    const { workspace, groupId, base, entries } = list.contents();
    const { version, count } = list;
    const kind = LIST_KINDS[list.kind];
    return workspace.callWithSecrets([], (core) => {
      const view = putList(workspace, {
        kind,
        version,
        count,
        gid: workspace.put(groupId),
        base: workspace.put(base),
        entries: workspace.put(entries),
      });
      const size = core.anonattest_daa_list_size(kind, count);
      const signed = workspace.reserve(size);
      const key = this.putKey(workspace);
      // Each entry was validated on its way into the list.
      const entropy = workspace.putEntropy();
      check(core.anonattest_daa_list_sign_unchecked(signed, size, view, key, entropy), "list");
      return workspace.take(signed, size);
    });
  }
}

/**
 * Creates a CA, or loads one from its key.
 *
 * @example
 * const ca = await createCa();
 * const group = ca.sign("group", issuer.group);
 */
export async function createCa(options: CaOptions = {}): Promise<Ca> {
  checkOptions(options, "createCa", ["key", "curve"]);
  return withWorkspace(options, (workspace, given) => new Ca(workspace, given));
}
