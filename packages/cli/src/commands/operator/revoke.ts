import type { ListKind } from "@anonattest/api";
import type { ListChange } from "@anonattest/client";
import type { Option } from "commander";
import { type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import {
  type EnvelopeFlags,
  envelopeOptions,
  type MessageFlags,
  messageOf,
  messageOptions,
} from "../../arguments/common-flags.js";
import { fileOption, requiredFileOption, textOption } from "../../arguments/options.js";
import { inapplicable } from "../../failure.js";
import { FileArgument } from "../../files/argument.js";
import {
  type Context,
  type OperatorCommand,
  type Outcome,
  openGroup,
} from "../../operator/definition.js";
import {
  bytesOf,
  missing,
  pseudonymOption,
  type ReasonFlags,
  reasonOption,
} from "../../operator/flags.js";
import { changeOutcome, joinOutcomes } from "../../operator/wording.js";

export const revoke: CommandHeading = {
  name: "revoke",
  summary: "revoke a key, a signature's maker, a pseudonym or a group",
  help: `
Evidence is verified first, and a repeat changes nothing. The server acts on a
revocation at once; for offline verifiers, run group export again.

Example:
  anonattest revoke key sensors --key leaked.key --data authority`,
};

const PERMANENCE = "this is permanent: the PrivRL publishes the key, so it cannot be lifted";

function revoked(change: ListChange): Outcome {
  const outcome = changeOutcome("revoked", change);
  return change.list === "privRl" ? { ...outcome, lines: [...outcome.lines, PERMANENCE] } : outcome;
}

/** A file of Intel's tools that was given as a key or a signature. One list of one group changes. */
async function applyRequest(
  { flags: { reason }, inputs, client }: Context<ReasonFlags>,
  file: FileArgument,
  request: { name: string; list: ListKind; request: Uint8Array },
): Promise<Outcome> {
  inputs.rename(file, "request");
  const { changes } = await client.applyRevocationRequest({ ...request, reason });
  return revoked(changes[0] as ListChange);
}

interface KeyFlags extends ReasonFlags {
  key: FileArgument;
  credential?: FileArgument;
}

export const revokeKey: OperatorCommand<KeyFlags> = {
  name: "key",
  summary: "revoke a leaked key, for good",
  operand: GROUP_NAME,
  options: () => [
    requiredFileOption("--key <file>", "the member's key, or a request of Intel's revokekey"),
    fileOption("--credential <file>", "DAA: goes with a bare 32-byte key"),
    reasonOption(),
  ],
  help: `
The PrivRL publishes the key, so this cannot be undone, and anyone can then
recognise the signatures that the key has made.

Example:
  anonattest revoke key sensors --key leaked.key --reason "found online" \\
    --data authority`,

  async run(context, name) {
    const { flags, inputs, client } = context;
    const { scheme } = await openGroup(context, name);
    if (scheme === "epid" && flags.credential) {
      throw inapplicable("--credential", "an EPID key holds its credential", "leave it out");
    }
    const { kind, bytes: key } = inputs.readOneOf(["key", "keyRevocationRequest"], flags.key);
    let credential: Uint8Array | undefined;
    try {
      if (kind !== "key") {
        return await applyRequest(context, flags.key, { name, list: "privRl", request: key });
      }
      credential = flags.credential && inputs.readOneOf(["credential"], flags.credential).bytes;
      return revoked(await client.revokeKey({ name, key, credential, reason: flags.reason }));
    } finally {
      key.fill(0);
      credential?.fill(0);
    }
  },
};

interface EvidenceFlags extends ReasonFlags, MessageFlags {
  sig?: FileArgument;
  attestation?: string;
}

const attestationOption = () =>
  textOption("--attestation <id>", "in place of those: a kept attestation");

/** Each of `alternatives` excludes the others, and the options of a signature. */
function evidenceOptions(ofSignature: Option[], alternatives: Option[]): Option[] {
  const options = [...ofSignature, ...alternatives];
  for (const option of alternatives) {
    const others = options.filter((other) => other !== option);
    option.conflicts(others.map((other) => other.attributeName()));
  }
  return [...options, reasonOption()];
}

const readMessage = ({ flags, inputs }: Context<MessageFlags>) =>
  bytesOf(inputs.readText("message", messageOf(flags)));

export const revokeSignature: OperatorCommand<EvidenceFlags> = {
  name: "signature",
  summary: "EPID: revoke whoever made a signature",
  operand: GROUP_NAME,
  options: () =>
    evidenceOptions(
      [fileOption("--sig <file>", "it, or a request of Intel's revokesig"), ...messageOptions()],
      [attestationOption()],
    ),
  help: `
The signer stays unknown, and can no longer sign against the SigRL. Each entry
makes every signature slower: see prune, and group rollover.

Example:
  anonattest revoke signature sensors --sig bad.sig --msg hello --data authority`,

  async run(context, name) {
    const { flags, inputs, client } = context;
    const { sig, attestation, reason } = flags;
    if (attestation !== undefined) {
      return revoked(await client.revokeSignature({ name, attestation, reason }));
    }
    if (!sig) throw missing("the evidence", "--sig and --msg, or --attestation");
    await openGroup(context, name);
    const { kind, bytes } = inputs.readOneOf(["signature", "signatureRevocationRequest"], sig);
    if (kind === "signature") {
      const message = readMessage(context);
      return revoked(await client.revokeSignature({ name, signature: bytes, message, reason }));
    }
    if ((flags.msg ?? flags.msgFile ?? flags.msgHex ?? flags.msgBase64) !== undefined) {
      throw inapplicable("--msg", `${sig} is a request, which holds its messages`, "leave it out");
    }
    return applyRequest(context, sig, { name, list: "sigRl", request: bytes });
  },
};

type PseudonymFlags = EvidenceFlags & EnvelopeFlags & { pseudonym?: string };

export const revokePseudonym: OperatorCommand<PseudonymFlags> = {
  name: "pseudonym",
  summary: "revoke a member's pseudonym under the group's basename",
  operand: GROUP_NAME,
  options: () =>
    evidenceOptions(
      [fileOption("--sig <file>", "a signature of it"), ...messageOptions(), ...envelopeOptions()],
      [attestationOption(), pseudonymOption()],
    ),
  help: `
The group must have been created with --basename.

Example:
  anonattest revoke pseudonym locks --sig bad.sig --msg hello --data authority`,

  async run(context, name) {
    const { flags, inputs, client } = context;
    const { sig, attestation, pseudonym, reason } = flags;
    if ((attestation ?? pseudonym) !== undefined) {
      return revoked(await client.revokePseudonym({ name, attestation, pseudonym, reason }));
    }
    if (!sig) throw missing("the evidence", "--sig and --msg, --attestation or --pseudonym");
    await openGroup(context, name);
    const evidence = {
      nonce: inputs.scheme.nonceOf(flags.nonce, flags.raw),
      raw: inputs.scheme.hasEnvelope ? flags.raw : undefined,
      message: readMessage(context),
      signature: inputs.readOneOf(["signature"], sig).bytes,
    };
    return revoked(await client.revokePseudonym({ name, ...evidence, reason }));
  },
};

export const revokeGroup: OperatorCommand<ReasonFlags> = {
  name: "group",
  summary: "EPID: revoke all the members of a group",
  operand: GROUP_NAME,
  options: () => [reasonOption()],
  help: `
The group goes on the GroupRL, which its CA's groups on that curve share. DAA
has no such list: see group disable.

Example:
  anonattest revoke group sensors --reason "issuer key leaked" --data authority`,

  run: async ({ flags: { reason }, client }, name) =>
    revoked(await client.revokeGroup({ name, reason })),
};

const REQUEST_KINDS = [
  "keyRevocationRequest",
  "signatureRevocationRequest",
  "groupRevocationRequest",
] as const;

export const revokeRequest: OperatorCommand<ReasonFlags> = {
  name: "request",
  summary: "carry out a file of Intel's revokekey, revokesig or revokegrp",
  operand: { name: "<file>", description: "the request, whose records name their groups" },
  options: () => [reasonOption()],
  help: `
All its records are carried out, or none.

Example:
  anonattest revoke request privreq.dat --data authority`,

  async run({ flags: { reason }, inputs, client }, path) {
    const request = inputs.readOneOf(REQUEST_KINDS, new FileArgument("", path), "request").bytes;
    const { changes } = await client
      .applyRevocationRequest({ request, reason })
      .finally(() => request.fill(0));
    return joinOutcomes({ changes }, changes.map(revoked));
  },
};
