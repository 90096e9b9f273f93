/** The life of a group that is issued here. */

import { HASHES } from "@anonattest/api/basics";
import type { Input } from "@anonattest/client";
import { type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import {
  type BasenameFlags,
  basenameOf,
  basenameOptions,
  curveOption,
  schemeOption,
} from "../../arguments/common-flags.js";
import { choiceOption } from "../../arguments/options.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { bytesOf, type ReasonFlags, reasonOption } from "../../operator/flags.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";
import { groupOutcome } from "../../operator/wording.js";
import { printAside } from "../../terminal/printing.js";

export const group: CommandHeading = {
  name: "group",
  summary: "create, show, export and import groups",
  help: `
Example:
  anonattest group create sensors --data authority
  anonattest group export sensors --out public --data authority`,
};

type CreateFlags = Pick<Input<"createGroup">, "scheme" | "curve" | "hash"> & BasenameFlags;

export const groupCreate: OperatorCommand<CreateFlags> = {
  name: "create",
  summary: "create a group with empty lists, and the store if there is none",
  operand: GROUP_NAME,
  options: () => [
    schemeOption("epid (the default) or daa"),
    curveOption(),
    choiceOption(
      "--hash <name>",
      `EPID on fp256bn: ${HASHES.join(", ")} (default: sha256)`,
      HASHES,
    ),
    ...basenameOptions("members attest under it, and so have pseudonyms"),
  ],
  createsStore: true,
  help: `
Without a basename, no two attestations can be linked. With one, each member has
a pseudonym that can be counted and revoked. It cannot be changed later.

fp256bn suits Intel's tools and TPMs, and gives about 100 bits of security.
bls12-381 gives roughly 117 to 120, is slower, and suits neither of those.

Example:
  anonattest group create sensors --data authority`,

  async run({ flags, inputs, client }, name) {
    const { scheme, curve, hash } = flags;
    const basename = bytesOf(inputs.readOptionalText("basename", basenameOf(flags)));
    return groupOutcome(await client.createGroup({ name, scheme, curve, hash, basename }));
  },
};

export const groupList: OperatorCommand<LimitFlags> = {
  name: "list",
  summary: "list the groups",
  options: () => [limitOption()],
  help: `
Example:
  anonattest group list --data authority`,

  run: ({ flags, client }) =>
    listing(itemsOf(client.listGroups, {}, flags), flags, {
      name: ({ name }) => name,
      scheme: ({ scheme }) => scheme,
      status: ({ status }) => status,
      members: ({ imported, members }) => (imported ? "imported" : members),
      id: ({ id }) => id,
      curve: ({ curve }) => curve,
    }),
};

export const groupShow: OperatorCommand = {
  name: "show",
  summary: "show a group and the versions of its lists",
  operand: GROUP_NAME,
  help: `
Example:
  anonattest group show sensors --data authority`,

  run: async ({ client }, name) => groupOutcome(await client.getGroup({ name })),
};

export const groupRollover: OperatorCommand = {
  name: "rollover",
  summary: "create a group's successor, with a new key and empty lists",
  operand: [
    GROUP_NAME,
    { name: "[successor]", description: "its name (default: ending in the next number)" },
  ],
  help: `
Use it when a long SigRL makes devices slow. The old group goes on working until
you disable or revoke it.

Example:
  anonattest group rollover sensors sensors-2 --data authority`,

  async run({ client }, name, successor?: string) {
    const created = await client.createSuccessor({ name, successor });
    const command = `anonattest token create ${created.name}`;
    printAside("note", `no member moves by itself: each device needs a fresh token (${command})`);
    return groupOutcome(created);
  },
};

export const groupDisable: OperatorCommand<ReasonFlags> = {
  name: "disable",
  summary: "stop enrolling and attesting in a group",
  operand: GROUP_NAME,
  options: () => [reasonOption()],
  help: `
No list changes, so offline verifiers go on accepting the group's members.

Example:
  anonattest group disable sensors --reason "under review" --data authority`,

  run: async ({ flags: { reason }, client }, name) =>
    groupOutcome(await client.disableGroup({ name, reason })),
};

export const groupEnable: OperatorCommand<ReasonFlags> = {
  name: "enable",
  summary: "enrol and attest in a disabled group again",
  operand: GROUP_NAME,
  options: () => [reasonOption()],
  help: `
Example:
  anonattest group enable sensors --data authority`,

  run: async ({ flags: { reason }, client }, name) =>
    groupOutcome(await client.enableGroup({ name, reason })),
};
