import type { ListKind } from "@anonattest/api";
import type { Snapshot } from "@anonattest/client";
import { GROUP_NAME } from "../../arguments/command.js";
import { folderOption } from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import { makeFolder } from "../../files/writing.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { exportTo, withFolderLock } from "../../operator/exporting.js";
import { bytesFact } from "../../operator/wording.js";
import { factLines } from "../../terminal/printing.js";

const STATUS_WARNINGS: Partial<Record<Snapshot["status"], string>> = {
  disabled: "the group is disabled, but no file says so: offline verifiers accept its members",
  revoked: "the group is revoked: verifiers with this GroupRL refuse all its members",
};

export const groupExport: OperatorCommand<{ out: FileArgument }> = {
  name: "export",
  summary: "write a group's key, CA and lists, for devices and verifiers",
  operand: GROUP_NAME,
  options: () => [folderOption("--out <folder>", "where they go").makeOptionMandatory()],
  help: `
It writes those that the group has of cacert.bin, pubkey.bin, privrl.bin,
sigrl.bin, grprl.bin and verifierrl.bin. Run it again after a revocation. It
never replaces another group's files, nor a list by an older one.

Example:
  anonattest group export sensors --out public --data authority`,

  async run({ flags: { out }, inputs, client }, name) {
    // First, so that a mistyped name leaves no folder behind.
    const known = await client.getSnapshot({ name });
    makeFolder(out);
    const { snapshot, exported } = await withFolderLock(out, async () => {
      const snapshot = await client.getSnapshot({ name }, { known });
      await inputs.useScheme(snapshot.scheme);
      return { snapshot, exported: await exportTo(out, snapshot, inputs) };
    });

    const { id, scheme, curve, status, basename, versions } = snapshot;
    const files = Object.fromEntries(exported.map(({ field, file }) => [field, file.path]));
    const lines = exported.map(({ field, file, isWritten }) => {
      const version = versions[field as ListKind];
      const state = isWritten ? "written" : "up to date";
      return `${file.path}: ${state}${version === undefined ? "" : `, version ${version}`}`;
    });
    const warning = STATUS_WARNINGS[status];
    const warnings = warning ? [warning] : [];
    return {
      data: { name, id, scheme, curve, status, basename, versions, files, warnings },
      lines: [...lines, ...factLines([bytesFact("basename", basename)])],
      warnings,
    };
  },
};
