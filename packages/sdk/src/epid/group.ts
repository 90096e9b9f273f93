import { check } from "../errors.js";
import { toHex } from "../hex.js";
import { type Bytes, optional, toBytes } from "../inputs.js";
import { Resident } from "../runtime/workspace.js";
import { GID_BYTES, POINT_BYTES } from "./constants.js";
import type { EpidWorkspace } from "./core.js";

export interface GroupOptions {
  /** The group public key: a signed file such as pubkey.bin, or a bare one. */
  group: Bytes;
  /** A CA certificate. With it, the group and the issuer's lists must be signed by that CA. */
  ca?: Bytes | undefined;
}

/** @internal A validated group, prepared for use. */
export class Group {
  readonly workspace: EpidWorkspace;
  readonly prepared: Resident;
  readonly id: Uint8Array;
  readonly hexId: string;
  /** The certificate that authenticated it, which must also authenticate its lists. */
  readonly ca: Uint8Array | undefined;

  constructor(workspace: EpidWorkspace, options: GroupOptions, input = "group") {
    const file = toBytes(options.group, input);
    const ca = optional(toBytes, options.ca, "ca")?.slice();
    const { prepared, id } = workspace.call([], (core) => {
      const size = core.anonattest_epid_group_size();
      const group = workspace.reserve(size);
      check(
        core.anonattest_epid_group_load(
          group,
          size,
          workspace.putSpan(file),
          workspace.putSpan(ca),
        ),
        input,
        file,
        { kind: "group", ca },
      );
      return {
        prepared: workspace.take(group, size),
        id: workspace.take(core.anonattest_epid_group_id(group), GID_BYTES),
      };
    });
    this.workspace = workspace;
    this.prepared = new Resident(prepared);
    this.id = id;
    this.hexId = toHex(id);
    this.ca = ca;
  }

  /** Tables that make verification faster. */
  buildTables(): Resident {
    const { workspace, prepared } = this;
    return workspace.call([prepared], (core) => {
      const size = core.anonattest_epid_verifier_tables_size();
      const tables = workspace.reserve(size);
      check(core.anonattest_epid_verifier_tables_build(tables, size, prepared.address));
      return new Resident(workspace.take(tables, size));
    });
  }

  /** The point B of signatures under this basename. */
  baseOf(basename: Uint8Array): Uint8Array {
    const { workspace, prepared } = this;
    return workspace.call([prepared], (core) => {
      const base = workspace.reserve(POINT_BYTES);
      check(
        core.anonattest_epid_hash_basename(base, prepared.address, workspace.putSpan(basename)),
        "basename",
      );
      return workspace.take(base, POINT_BYTES);
    });
  }
}
