import { CaKey, type CaOptions, workspaceFor } from "../ca.js";
import { check } from "../check.js";
import { FILE_TYPES, SIGNED_FILE_OVERHEAD } from "../constants/epid.js";
import { namesOf } from "../constants/shared.js";
import { type Bytes, checkLimit, checkOptions, toChoice, viewOf } from "../inputs.js";
import { limitOf } from "../limits.js";
import { ListFile } from "../lists/list-file.js";
import { type EpidWorkspace, loadedWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { LIST_FORMAT } from "./lists.js";
import { RevocationList } from "./revocation-list.js";
import { bodyOf, type FileType } from "./signed-file.js";

const signedSizeOf = (body: Uint8Array) => body.length + SIGNED_FILE_OVERHEAD;

/** The authority that signs group keys and revocation lists, with ECDSA on P-256. */
export class Ca extends CaKey {
  /** Returns the signed form of a group or a list. It refuses one that would not load. */
  sign(type: FileType, file: Bytes): Uint8Array {
    toChoice(type, "type", namesOf(FILE_TYPES));
    const workspace = workspaceFor(viewOf(file, "file"), loadedWorkspace);
    const body = bodyOf(workspace, type, file);
    checkLimit(signedSizeOf(body), "file", limitOf(type));
    if (type === "group") new Group(workspace, { group: body }, "file");
    else new ListFile({ workspace, listFormat: LIST_FORMAT }, type, body, "file");
    return this.#signBody(workspace, type, body);
  }

  /** The same for a list being edited, whose entries need not be validated again. */
  signList(list: RevocationList): Uint8Array {
    if (!(list instanceof RevocationList)) {
      throw new TypeError("signList takes the object that createRevocationList returned");
    }
    const { kind } = list;
    if (kind === "verifierRl") throw new TypeError("a VerifierRL is never signed: use its toBytes");
    const body = list.toBytes();
    return this.#signBody(workspaceFor(body, loadedWorkspace), kind, body);
  }

  #signBody(workspace: EpidWorkspace, type: FileType, body: Uint8Array): Uint8Array {
    const size = signedSizeOf(body);
    return workspace.callWithSecrets([], (core) => {
      const signed = workspace.reserve(size);
      const result = core.anonattest_ca_sign(
        signed,
        FILE_TYPES[type],
        workspace.putSpan(body),
        this.putKey(workspace),
        workspace.putEntropy(),
      );
      check(result, "file");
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
