/** Taking entries off the lists. */

import type { ListKind } from "@anonattest/api";
import type { Command } from "commander";
import { addHeading, type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import { fileOption, singleOption } from "../../arguments/options.js";
import { parseHex } from "../../decode-argument.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import { type Context, type OperatorCommand, openGroup } from "../../operator/definition.js";
import { missing, pseudonymOption, type ReasonFlags, reasonOption } from "../../operator/flags.js";
import { changeOutcome } from "../../operator/wording.js";

export const lift: CommandHeading = {
  name: "lift",
  summary: "undo the revocation of a signature, a pseudonym or a group",
  help: `
Whoever sees a device fall silent at a revocation, and return when it is lifted,
learns that it made the signature.

Example:
  anonattest lift signature sensors --sig bad.sig --data authority`,
};

interface LiftFlags extends ReasonFlags {
  sig?: FileArgument;
  entry?: string;
  pseudonym?: string;
}

const entryOptions = () => [
  fileOption("--sig <file>", "the signature that was revoked"),
  singleOption("--entry <id>", "its entry, from anonattest revocations", parseHex).conflicts("sig"),
];

async function liftFrom(list: ListKind, context: Context<LiftFlags>, name: string) {
  const { sig, entry, pseudonym, reason } = context.flags;
  await openGroup(context, name);
  const signature = sig && context.inputs.readOneOf(["signature"], sig).bytes;
  const request = { name, list, signature, entry, pseudonym, reason };
  return changeOutcome("lifted", await context.client.lift(request));
}

export const liftSignature: OperatorCommand<LiftFlags> = {
  name: "signature",
  summary: "EPID: take a signature off the SigRL",
  operand: GROUP_NAME,
  options: () => [...entryOptions(), reasonOption()],
  help: lift.help,

  async run(context, name) {
    const { sig, entry } = context.flags;
    if (!sig && !entry) throw missing("what to lift", "--sig or --entry");
    return liftFrom("sigRl", context, name);
  },
};

export const liftPseudonym: OperatorCommand<LiftFlags> = {
  name: "pseudonym",
  summary: "take a pseudonym off the VerifierRL",
  operand: GROUP_NAME,
  options: () => [...entryOptions(), pseudonymOption().conflicts(["sig", "entry"]), reasonOption()],
  help: `
Example:
  anonattest lift pseudonym locks --sig bad.sig --data authority`,

  async run(context, name) {
    const { sig, entry, pseudonym } = context.flags;
    if (!sig && !entry && !pseudonym)
      throw missing("what to lift", "--sig, --entry or --pseudonym");
    return liftFrom("verifierRl", context, name);
  },
};

export const liftGroup: OperatorCommand<ReasonFlags> = {
  name: "group",
  summary: "EPID: take a group off the GroupRL",
  operand: GROUP_NAME,
  options: () => [reasonOption()],
  help: `
Example:
  anonattest lift group sensors --data authority`,

  run: (context, name) => liftFrom("groupRl", context, name),
};

/** It takes any arguments, so that whoever tries it gets the reason and not a usage error. */
export function addLiftKey(parent: Command): void {
  const cause = "the PrivRL has published the key, so anyone can sign with it";
  const heading = { name: "key", summary: "not possible", help: `\nThat is because ${cause}.` };
  addHeading(parent, heading)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      const hint = "give the device a new key: see token create, or member issue";
      throw new Failure("refused", `a key's revocation cannot be lifted: ${cause}`, hint);
    });
}

export const prune: OperatorCommand = {
  name: "prune",
  summary: "EPID: drop the SigRL entries whose key is revoked too",
  operand: GROUP_NAME,
  help: `
A shorter SigRL makes every signature faster. Those signers stay revoked only
for verifiers that check the PrivRL.

Example:
  anonattest prune sensors --data authority`,

  run: async ({ client }, name) => changeOutcome("pruned", await client.pruneSigRl({ name })),
};
