import { LIST_KINDS } from "@anonattest/api/basics";
import type { Group } from "@anonattest/client";
import { Option } from "commander";
import { listOptions } from "../../arguments/common-flags.js";
import { countOption, folderOption } from "../../arguments/options.js";
import { Failure } from "../../failure.js";
import { within } from "../../files/argument.js";
import { type Context, type OperatorCommand, openGroup } from "../../operator/definition.js";
import { missing } from "../../operator/flags.js";
import { type ListFlags, namesIn, readGivenLists } from "../../operator/group-folder.js";
import { joinOutcomes, listLines } from "../../operator/wording.js";
import { printAside } from "../../terminal/printing.js";

const HIGHEST_VERSION = 2 ** 32 - 1;

interface RecoverFlags extends ListFlags {
  all?: boolean;
  floor?: number;
}

async function recoverOne(context: Context<RecoverFlags>, name: string): Promise<Group> {
  const { flags, inputs, client } = context;
  await openGroup(context, name);
  const from =
    flags.from && namesIn(flags.from).includes(name) ? within(flags.from, name) : flags.from;
  const lists = readGivenLists({ ...flags, from }, inputs);
  return client.recoverGroup({ name, ...lists, floor: flags.floor });
}

async function namesToRecover({ flags, client }: Context<RecoverFlags>, name?: string) {
  if (name === undefined) {
    if (flags.all) return (await client.getStatus()).heldGroups;
    throw missing("the group", "its name, or --all");
  }
  if (flags.all) throw new Failure("usage", "both a name and --all are given", "give one of them");
  return [name];
}

export const recover: OperatorCommand<RecoverFlags> = {
  name: "recover",
  summary: "after a restore, bring lists up to date and resume",
  operand: { name: "[name]", description: "the group's name" },
  options: () => [
    new Option("--all", "every group that is held").conflicts([...LIST_KINDS]),
    folderOption("--from <folder>", "the latest export, or a folder of them by name"),
    ...listOptions(),
    countOption(
      "--floor <version>",
      "every list goes on above this version",
      "a version",
      HIGHEST_VERSION,
    ),
  ],
  help: `
A backup cannot know what was revoked after it, so a restored group neither
publishes nor attests until it is given its latest lists. If they are lost, give
a --floor no lower than any version ever published, and revoke again. Run it
again if you find later lists: no entry is then lost from either side.

Example:
  anonattest recover sensors --from public --data restored`,

  async run(context, name?: string) {
    const names = await namesToRecover(context, name);
    const groups: Group[] = [];
    for (const held of names) {
      try {
        groups.push(await recoverOne(context, held));
      } catch (error) {
        const done = groups.map((group) => group.name).join(", ") || "none";
        if (names.length > 1)
          printAside("note", `stopped at ${held}; recovered before it: ${done}`);
        throw error;
      }
    }
    if (names.length === 0)
      return { data: { groups }, lines: ["nothing changed: no group is held"] };
    const outcomes = groups.map((group) => ({
      data: group,
      lines: [`recovered ${group.name}`, ...listLines(group)],
      warnings: group.warnings,
    }));
    return joinOutcomes({ groups }, outcomes);
  },
};
