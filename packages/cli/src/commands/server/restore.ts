import { createReadStream } from "node:fs";
import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { fileOption } from "../../arguments/options.js";
import { locationOf, type StoreFlags, storeOptions } from "../../authority/target.js";
import { Failure } from "../../failure.js";
import { FileArgument, STANDARD_STREAM } from "../../files/argument.js";
import { createSecretFile } from "../../files/durable.js";
import type { Inputs } from "../../files/inputs.js";
import { linesOf } from "../../files/lines.js";
import { showText } from "../../terminal/escaping.js";
import { printLines } from "../../terminal/printing.js";

/** The longest list in base64, with room to spare. */
const LONGEST_LINE = 192 * 1024 * 1024;

interface RestoreFlags extends StoreFlags {
  replace?: FileArgument;
  json?: boolean;
}

/** A backup is read twice, so that nothing is touched until all of it has been checked. */
function checkReadable(file: FileArgument, inputs: Inputs): void {
  const { size, close } = inputs.stream("backup", file);
  close();
  if (size !== undefined && file.path !== STANDARD_STREAM) return;
  throw new Failure("usage", `${file} is not a regular file`, "save the backup to one first");
}

async function* readLines(file: FileArgument): AsyncGenerator<string> {
  for await (const { bytes, number } of linesOf(createReadStream(file.path), LONGEST_LINE)) {
    if (!bytes) {
      const hint = "give a file from anonattest backup";
      throw new Failure("malformed", `${file}: line ${number} is longer than any backup's`, hint);
    }
    yield bytes.toString();
  }
}

function adviceOn(heldGroups: string[]): string[] {
  const advice = [
    "Every challenge, JWT, access token and open enrolment token is now void.",
    "Repeat any group disable or endorsement remove that came after the backup.",
  ];
  if (heldGroups.length === 0) return advice;
  return [
    ...advice,
    `Until they are recovered, these groups neither publish nor attest: ${heldGroups.join(", ")}`,
    "Give each its latest lists:  anonattest recover NAME --from FOLDER",
    "or else a version floor:     anonattest recover --all --floor N",
  ];
}

export const restore: CommandDefinition<RestoreFlags> = {
  name: "restore",
  summary: "put a backup into a store, on either database",
  operand: { name: "<file>", description: "what anonattest backup wrote" },
  options: () => [
    ...storeOptions(),
    fileOption("--replace <file>", "if the store has groups: save it here, then replace it"),
    jsonOption(),
  ],
  help: `
It needs the backup's master key, and works while servers run. A backup cannot
know what was revoked after it, so each group is held until anonattest recover
is given its latest lists or a version floor.

Example:
  anonattest restore monday.backup --data new --master-key-file data/master.key`,

  async run(flags, inputs, [path = ""]) {
    const file = new FileArgument("", path);
    checkReadable(file, inputs);
    const { replace } = flags;
    if (replace?.path === STANDARD_STREAM) {
      throw new Failure(
        "usage",
        `${replace} names no file`,
        "name a new one, for the present store",
      );
    }
    const { restoreAt } = await import("@anonattest/authority/node");
    const { restate } = await import("../../authority/failures.js");
    const saveReplaced =
      replace &&
      ((backup: AsyncIterable<Uint8Array>) =>
        createSecretFile(replace, async (append) => {
          for await (const piece of backup) await append(piece);
        }));
    const options = { readLines: () => readLines(file), saveReplaced };
    const restored = await restoreAt(locationOf(flags), options).catch((error) => {
      throw restate(error, inputs);
    });
    const summary = `restored the backup of ${showText(restored.createdAt)}`;
    printLines(
      flags.json ? [JSON.stringify(restored)] : [summary, ...adviceOn(restored.heldGroups)],
    );
    return 0;
  },
};
