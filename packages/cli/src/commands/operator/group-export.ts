import type { ListKind } from "@anonattest/api";
import type { Snapshot } from "@anonattest/client";
import { AnonattestError, createVerifier } from "@anonattest/sdk/epid";
import { publishFile } from "../../durable-files.js";
import { Failure } from "../../failure.js";
import { identifyFile } from "../../identify-file.js";
import type { FileArgument, Inputs } from "../../inputs.js";
import { folderOption } from "../../options.js";
import { makeFolder, statsOf, writing } from "../../outputs.js";
import { loadDaa } from "../../schemes/daa.js";
import { factLines } from "../../verdicts.js";
import { GROUP_NAME, loadApi, type OperatorCommand } from "./definition.js";
import { type GroupField, within } from "./group-folder.js";
import { bytesFact } from "./wording.js";

const FOLDER_HINT = "export into another folder, or remove that file if it is not needed";

const STATUS_WARNINGS: Partial<Record<Snapshot["status"], string>> = {
  disabled: "the group is disabled, but no file says so: offline verifiers accept its members",
  revoked: "the group is revoked: verifiers with this GroupRL refuse all its members",
};

function refusal(file: FileArgument, cause: string, hint = FOLDER_HINT): Failure {
  return new Failure("usage", `${file} is not replaced: ${cause}`, hint);
}

/** A folder takes only what a verifier that holds its list would take. */
async function checkSuccession(kind: ListKind, old: Uint8Array, snapshot: Snapshot) {
  const { scheme, publicKey: group, ca, basename } = snapshot;
  const create = scheme === "daa" ? (await loadDaa()).createVerifier : createVerifier;
  const verifier = await create({ group, ca, basename, [kind]: old });
  verifier.update({ [kind]: snapshot[kind] });
}

/** Whether the file must be written. Throws if that would lose something. */
async function isDue(field: GroupField, file: FileArgument, snapshot: Snapshot, inputs: Inputs) {
  const stats = statsOf(file);
  if (!stats) return true;
  if (!stats.isFile()) throw refusal(file, "it is not a regular file");
  const { areEqual } = await loadApi();
  const old = inputs.read(field === "publicKey" ? "group" : field, file);
  try {
    inputs.requireDecoded(file);
    if (areEqual(old, snapshot[field] as Uint8Array)) return false;
    if (field === "ca") throw refusal(file, "it is not this group's CA");
    if (field !== "publicKey") await checkSuccession(field, old, snapshot);
    else if ((await identifyFile(old, snapshot.scheme)).groupId !== snapshot.id) {
      throw refusal(file, "it is another group's key");
    }
    return true;
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    if (error.reason !== "list-older") throw refusal(file, error.explanation);
    const hint =
      "keep that file: if the store was restored, it has revocations that the store lacks";
    throw refusal(file, "it is newer than the authority's list", hint);
  } finally {
    old.fill(0);
  }
}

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
