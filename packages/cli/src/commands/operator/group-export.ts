import type { ListKind } from "@anonattest/api";
import type { Snapshot } from "@anonattest/client";
import { GROUP_NAME } from "../../arguments/command.js";
import { folderOption } from "../../arguments/options.js";
import { type FileArgument, within } from "../../files/argument.js";
import { publishFile } from "../../files/durable.js";
import { makeFolder, writing } from "../../files/writing.js";
import { loadApi, type OperatorCommand } from "../../operator/definition.js";
import { isDue } from "../../operator/exporting.js";
import type { GroupField } from "../../operator/group-folder.js";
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
    const { FILE_NAMES } = await loadApi();
    const snapshot = await client.getSnapshot({ name });
    await inputs.useScheme(snapshot.scheme);
    makeFolder(out);

    const fields = (Object.keys(FILE_NAMES) as GroupField[]).filter((field) => snapshot[field]);
    const fileOf = (field: GroupField) => within(out, FILE_NAMES[field]);
    const due: GroupField[] = [];
    for (const field of fields) {
      if (await isDue(field, fileOf(field), snapshot, inputs)) due.push(field);
    }
    for (const field of due) {
      const file = fileOf(field);
      writing(file, () => publishFile(file.path, snapshot[field] as Uint8Array));
    }

    const { id, scheme, curve, status, basename, versions } = snapshot;
    const files = Object.fromEntries(fields.map((field) => [field, fileOf(field).path]));
    const lines = fields.map((field) => {
      const version = versions[field as ListKind];
      const state = due.includes(field) ? "written" : "up to date";
      return `${files[field]}: ${state}${version === undefined ? "" : `, version ${version}`}`;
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
