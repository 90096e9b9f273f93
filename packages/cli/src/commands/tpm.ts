/** From a TPM to the key file that `sign --tpm` takes. */

import type { IssuerOptions } from "@anonattest/sdk/daa";
import type { CommandDefinition, CommandHeading } from "../arguments/command.js";
import { caOption, groupOption, jsonOption } from "../arguments/common-flags.js";
import { parseFingerprint } from "../arguments/fingerprints.js";
import {
  countOption,
  fileOption,
  repeatedOption,
  requiredFileOption,
  singleOption,
} from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { checkOutput, writeOutput } from "../files/outputs.js";
import { encodeTpmKey, MAX_COUNTER, MAX_ISSUER_NAME_BYTES } from "../formats/tpm-key.js";
import { loadDaa } from "../schemes/daa.js";
import { issuerKeyOption } from "../signatures/joining.js";
import { printLines } from "../terminal/printing.js";
import { endorsementKindOption, type TpmFlags, tpmOptions, withTpm } from "../tpm/signer.js";

/** A hello names a signing key too. The endorsement key is the same for each. */
const ANY_KEY = { issuerName: "anonattest", counter: 0 };

export const tpm: CommandHeading = {
  name: "tpm",
  summary: "have a TPM 2.0 join an ECC-DAA group",
  help: `
Once it has joined, it signs with anonattest sign --tpm.`,
};

export const tpmIdentify: CommandDefinition<TpmFlags & { json?: boolean }> = {
  name: "identify",
  summary: "print the fingerprint of a TPM's endorsement key, for an issuer to admit",
  options: () => [...tpmOptions("the TPM"), endorsementKindOption(), jsonOption()],
  help: `
Example:
  anonattest tpm identify --tpm swtpm.sock > fingerprint.txt`,

  async run(flags, inputs) {
    const hello = await withTpm(flags, ANY_KEY, inputs, (signer) => signer.hello());
    const { fingerprint, kind, bytes } = await (await loadDaa()).endorsementKeyOf(hello);
    const publicArea = Buffer.from(bytes).toString("hex");
    printLines([flags.json ? JSON.stringify({ fingerprint, kind, publicArea }) : fingerprint]);
    return 0;
  },
};

interface JoinFlags extends TpmFlags, Record<"group" | "issuerKey" | "out", FileArgument> {
  ca?: FileArgument;
  privRl?: FileArgument;
  admit: string[];
  issuerName?: string;
  counter?: number;
}

function parseIssuerName(value: string, flag: string): string {
  if (value !== "" && Buffer.byteLength(value) <= MAX_ISSUER_NAME_BYTES) return value;
  const hint = `give 1 to ${MAX_ISSUER_NAME_BYTES} bytes of text, or leave it out`;
  throw new Failure("usage", `${flag} is empty or too long`, hint);
}

/** The caller wipes the issuer. */
async function loadIssuer(
  files: Pick<IssuerOptions, "group" | "ca">,
  flags: JoinFlags,
  inputs: Inputs,
) {
  const { createIssuer } = await loadDaa();
  const privRl = inputs.readOptional("privRl", flags.privRl);
  const key = inputs.read("issuerKey", flags.issuerKey, "key");
  return createIssuer({
    ...files,
    key,
    privRl,
    admit: ({ fingerprint }) => flags.admit.includes(fingerprint),
  }).finally(() => key.fill(0));
}

export const tpmJoin: CommandDefinition<JoinFlags> = {
  name: "join",
  summary: "have a TPM make a key, and certify it as the group's issuer",
  options: () => [
    ...tpmOptions("the TPM"),
    endorsementKindOption(),
    groupOption(),
    caOption(),
    issuerKeyOption().makeOptionMandatory(),
    repeatedOption(
      "--admit <fingerprint>",
      "an endorsement key that may join; repeat it for more",
      parseFingerprint,
    ).makeOptionMandatory(),
    fileOption("--priv-rl <file>", "keys that may not join (the rogue list)"),
    singleOption(
      "--issuer-name <text>",
      "each name gives the TPM another key (default: the group id)",
      parseIssuerName,
    ),
    countOption(
      "--counter <number>",
      "so does each counter (default: 0)",
      "a counter",
      MAX_COUNTER,
    ),
    requiredFileOption("--out <file>", "a new file, which sign --tpm takes as --key"),
  ],
  help: `
The key never leaves the TPM, and nothing is stored in it. An endorsement key
that --admit does not name is refused, with exit 7.

Example:
  anonattest tpm join --tpm swtpm.sock --admit "$(cat fingerprint.txt)" \\
    --group pubkey.bin --issuer-key issuer-key.bin --out tpm.key`,

  async run(flags, inputs) {
    const { scheme, group } = await inputs.readGroup(flags.group, { tpm: true });
    if (scheme.name !== "daa") {
      const hint = "give a group of ECC-DAA: anonattest demo --scheme daa --out FOLDER makes one";
      throw new Failure("usage", `${flags.group} is of EPID, but a TPM joins with ECC-DAA`, hint);
    }
    const { createHost } = await loadDaa();
    const files = { group, ca: inputs.readOptional("ca", flags.ca) };
    const issuer = await loadIssuer(files, flags, inputs);
    try {
      await checkOutput(flags.out, "hostState", inputs);
      const { issuerName = issuer.groupId, counter = 0 } = flags;
      const state = await withTpm(flags, { issuerName, counter }, inputs, async (signer) => {
        const host = await createHost({ ...files, signer });
        await host.join(issuer);
        return host.exportState();
      });
      await writeOutput(
        flags.out,
        "hostState",
        encodeTpmKey({ issuerName, counter, state }),
        inputs,
      );
      return 0;
    } finally {
      issuer.wipe();
    }
  },
};
