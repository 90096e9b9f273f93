import type { ProvisionOptions, ProvisionOutcome } from "@anonattest/device-sim";
import { createVerifier, type Member } from "@anonattest/sdk/epid";
import { Option } from "commander";
import {
  type AllowListFlags,
  allowListOptions,
  readAllowList,
} from "../../arguments/allow-list.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { groupOption, jsonOption, keyOption } from "../../arguments/common-flags.js";
import { countOption, requiredFileOption } from "../../arguments/options.js";
import { type Connection, forGroup, withDevice } from "../../device/connection.js";
import {
  type DaaProvisionFlags,
  daaProvisionOptions,
  daaTermsOf,
  storeDaaTerms,
} from "../../device/daa/provisioning.js";
import { provisionErasing, provisionKey, refuseForEpid } from "../../device/enrolment.js";
import { stateReport } from "../../device/reports.js";
import { requireTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure, inapplicable } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Scheme } from "../../schemes/scheme.js";
import { withMember } from "../../signatures/signing.js";
import { printReport } from "../../terminal/printing.js";

interface ProvisionFlags extends TargetFlags, DaaProvisionFlags, AllowListFlags {
  group: FileArgument;
  ca: FileArgument;
  key?: FileArgument;
  allowAnyBasename?: boolean;
  floor?: number;
  eraseKey?: boolean;
}

const LAST_VERSION = 2 ** 32 - 1;

const OUTCOMES: Record<ProvisionOutcome, string> = {
  unchanged: "nothing changed",
  stored: "stored",
  erased: "stored, and the former key erased",
  unknown: "done",
};

/** The detour is through another floor, which is so high that the device does not sign. */
function store(
  connection: Connection,
  terms: ProvisionOptions,
  member: Member | undefined,
): Promise<ProvisionOutcome> {
  const provision = () => provisionKey(connection, terms, member);
  if (!terms.eraseKey) return provision();
  const { ca, group } = terms;
  const floor = terms.floor === LAST_VERSION ? LAST_VERSION - 1 : LAST_VERSION;
  return provisionErasing(connection, provision, () =>
    provisionKey(connection, { ca, group, floor, eraseKey: true }, undefined),
  );
}

function checkFlags(flags: ProvisionFlags, { name }: Scheme): void {
  const { credential, signerOnly, issuerName, counter, allowRaw, keepSeed } = flags;
  if (name === "epid") {
    refuseForEpid({
      "--credential": credential,
      "--signer-only": signerOnly,
      "--issuer-name": issuerName,
      "--counter": counter,
      "--allow-raw": allowRaw,
      "--keep-seed": keepSeed,
    });
  } else if (flags.floor !== undefined) {
    throw inapplicable("--floor", "ECC-DAA has no SigRL", "leave it out");
  } else if (credential && !flags.key) {
    throw new Failure("usage", "--credential needs --key", "to end a join, give it to device join");
  }
}

export const provision: CommandDefinition<ProvisionFlags> = {
  name: "provision",
  summary: "give a device its CA, group and policy, and perhaps a key",
  options: () => [
    groupOption(),
    requiredFileOption("--ca <file>", "the CA that signs the group and its lists"),
    keyOption(),
    ...allowListOptions(),
    new Option("--allow-any-basename", "let every caller choose").conflicts([
      "allowBasename",
      "allowBasenameFile",
    ]),
    countOption(
      "--floor <version>",
      "the oldest SigRL to accept (default: 0)",
      "a list version",
      LAST_VERSION,
    ),
    new Option("--erase-key", "erase any key that the device has, for good"),
    ...daaProvisionOptions(),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
The group file says which scheme and curve it is. Without --key, the device
makes its own in anonattest device join. Once it has a key, other terms or
another key are refused unless --erase-key is given.

Example:
  anonattest device provision --flash lamp.flash --group pubkey.bin \\
    --ca cacert.bin --allow-basename shop.example`,

  async run(flags, inputs) {
    requireTarget(flags);
    const { floor, eraseKey } = flags;
    const { scheme, group } = await inputs.readGroup(flags.group, flags);
    checkFlags(flags, scheme);
    const ca = inputs.read("ca", flags.ca);
    const listed = readAllowList(flags, inputs) ?? [];
    const basenames = flags.allowAnyBasename ? "any" : listed;
    const key = inputs.readOptional("key", flags.key);
    const shared = { ca, group, basenames, key, eraseKey } as const;
    const provisionBy = (storeTerms: (connection: Connection) => Promise<ProvisionOutcome>) =>
      withDevice({ ...forGroup(flags, group), mayCreate: true }, inputs, async (connection) => {
        const outcome = await storeTerms(connection);
        const { data, facts } = await stateReport(connection.device);
        printReport(
          { data: { outcome, ...data }, facts: [["terms", OUTCOMES[outcome]], ...facts] },
          flags.json,
        );
        return 0;
      });
    if (scheme.name === "daa") {
      return daaTermsOf(shared, flags, inputs)
        .then((terms) => provisionBy((connection) => storeDaaTerms(connection, terms)))
        .finally(() => key?.fill(0));
    }
    const provisionWith = (member?: Member) =>
      provisionBy((connection) => store(connection, { ...shared, floor }, member));
    if (key) return withMember({ group, ca, key }, provisionWith);
    // Only to find a bad file before the device is touched.
    await createVerifier({ group, ca });
    return provisionWith();
  },
};
