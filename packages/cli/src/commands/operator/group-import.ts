/** Groups whose issuer is elsewhere. */

import { Option } from "commander";
import { GROUP_NAME } from "../../arguments/command.js";
import {
  type BasenameFlags,
  basenameOf,
  basenameOptions,
  caOption,
  groupOption,
  listOptions,
} from "../../arguments/common-flags.js";
import { folderOption } from "../../arguments/options.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import { type OperatorCommand, openGroup } from "../../operator/definition.js";
import { bytesOf, missing } from "../../operator/flags.js";
import { filesIn, type ListFlags, readGivenLists, readLists } from "../../operator/group-folder.js";
import { groupOutcome } from "../../operator/wording.js";

interface ImportFlags extends ListFlags, BasenameFlags {
  group?: FileArgument;
  ca?: FileArgument;
  noCa?: boolean;
}

const fromOption = () => folderOption("--from <folder>", "a folder with the files, as exported");

/** Not the negation of --ca, of which commander would silently keep whichever came last. */
function noCaOption(): Option {
  const option = new Option("--no-ca", "take the group and its lists on trust").conflicts("ca");
  option.negate = false;
  return option;
}

export const groupImport: OperatorCommand<ImportFlags> = {
  name: "import",
  summary: "add a group whose issuer is elsewhere, to verify only",
  operand: { name: "<name>", description: "the name that it is to have here" },
  options: () => [
    fromOption(),
    groupOption().makeOptionMandatory(false),
    caOption(),
    noCaOption(),
    ...listOptions(),
    ...basenameOptions("members attest under it, and so have pseudonyms"),
  ],
  createsStore: true,
  help: `
--from takes pubkey.bin, cacert.bin and whichever lists the folder has. A file's
own flag overrides it. Check the CA's fingerprint with the issuer.

Example:
  anonattest group import partner --from public --data verifier`,

  async run({ flags, inputs, client }, name) {
    const found = filesIn(flags.from);
    const groupFile = flags.group ?? found.publicKey;
    if (!groupFile) throw missing("the group's key", "--group, or --from with a pubkey.bin");
    const caFile = flags.noCa ? undefined : (flags.ca ?? found.ca);
    if (!caFile && !flags.noCa) {
      const hint = "give --ca, or --no-ca to take the group and its lists on trust";
      throw new Failure("usage", "the CA's certificate is missing", hint);
    }
    const { group: publicKey } = await inputs.readGroup(groupFile, {}, "publicKey");
    const undecoded = inputs.failureOf(groupFile);
    if (undecoded) throw undecoded;
    const ca = caFile && inputs.readOneOf(["ca"], caFile).bytes;
    const basename = bytesOf(inputs.readOptionalText("basename", basenameOf(flags)));
    const lists = readLists(flags, found, inputs);
    return groupOutcome(await client.importGroup({ name, publicKey, ca, basename, ...lists }));
  },
};

export const groupUpdate: OperatorCommand<ListFlags> = {
  name: "update",
  summary: "give an imported group newer lists from its issuer",
  operand: GROUP_NAME,
  options: () => [fromOption(), ...listOptions()],
  help: `
All the lists are taken, or none. One that is older than the last is refused.

Example:
  anonattest group update partner --from public --data verifier`,

  async run(context, name) {
    await openGroup(context, name);
    const lists = readGivenLists(context.flags, context.inputs);
    if (Object.keys(lists).length === 0) throw missing("a list", "--from, or a list by its flag");
    return groupOutcome(await context.client.updateLists({ name, ...lists }));
  },
};

export const groupRemove: OperatorCommand = {
  name: "remove",
  summary: "forget an imported group, with its lists and its attestations",
  operand: GROUP_NAME,
  help: `
The pseudonyms that you revoked in it are forgotten too: export it first to keep
them. A group that was created here can only be disabled.

Example:
  anonattest group remove partner --data verifier`,

  run: async ({ client }, name) => ({
    data: await client.removeGroup({ name }),
    lines: [`removed ${name}`],
  }),
};
