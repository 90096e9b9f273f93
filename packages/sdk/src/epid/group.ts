import { toHex } from "../bytes.js";
import { check } from "../check.js";
import { GID_BYTES, SIZES } from "../constants/epid.js";
import { type GroupOptions, optional, toBytes } from "../inputs.js";
import { Resident } from "../runtime/workspace.js";
import type { EpidWorkspace } from "./core.js";
import { LIST_FORMAT } from "./lists.js";

/** @internal A validated group, prepared for use. */
export class Group {
  readonly workspace: EpidWorkspace;
  readonly listFormat = LIST_FORMAT;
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
        { kind: "group", ca, curve: workspace.curve },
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
    const { POINT_BYTES } = SIZES[workspace.curve];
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
