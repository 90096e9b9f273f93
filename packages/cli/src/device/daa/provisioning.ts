/** `device provision` with a group of ECC-DAA. */

import type { DaaProvisionOptions, ProvisionOutcome } from "@anonattest/device-sim";
import { Option } from "commander";
import { countOption, fileOption, textOption } from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { MAX_COUNTER } from "../../formats/tpm-key.js";
import { loadDaa } from "../../schemes/daa.js";
import type { Connection } from "../connection.js";
import { provisionErasing } from "../enrolment.js";

export interface DaaProvisionFlags {
  credential?: FileArgument;
  signerOnly?: boolean;
  issuerName?: string;
  counter?: number;
  allowRaw?: boolean;
  keepSeed?: boolean;
}

export const daaProvisionOptions = (): Option[] => [
  fileOption("--credential <file>", "DAA: the credential of a bare key"),
  new Option("--signer-only", "DAA: be the secure signer, with this command as its host").conflicts(
    "key",
  ),
  textOption(
    "--issuer-name <text>",
    "DAA: each name gives another key (default: the group id)",
  ).conflicts("key"),
  countOption(
    "--counter <number>",
    "DAA: so does each counter (default: 0)",
    "a counter",
    MAX_COUNTER,
  ).conflicts("key"),
  new Option("--allow-raw", "DAA: sign messages without the envelope too"),
  new Option(
    "--keep-seed",
    "DAA: give up the credential, but keep what derives the keys",
  ).conflicts(["key", "eraseKey"]),
];

type SharedTerms = Pick<DaaProvisionOptions, "group" | "ca" | "basenames" | "key" | "eraseKey">;

/** The SDK reads the files first, to find a bad one before the device is touched. */
export async function daaTermsOf(
  shared: SharedTerms,
  flags: DaaProvisionFlags,
  inputs: Inputs,
): Promise<DaaProvisionOptions> {
  const { createMember, createVerifier } = await loadDaa();
  const { group, ca, key } = shared;
  const { signerOnly, counter, allowRaw, keepSeed } = flags;
  if (key) {
    const credential = inputs.readOptional("credential", flags.credential);
    (await createMember({ group, ca, key, credential })).wipe();
    return { ...shared, credential, allowRaw };
  }
  const { groupId } = await createVerifier({ group, ca });
  const derived = { issuerName: flags.issuerName ?? groupId, counter, keepSeed };
  const role = { signerOnly, ca: signerOnly ? undefined : ca };
  return { ...shared, ...derived, ...role, allowRaw, eraseKey: shared.eraseKey || keepSeed };
}

async function provisionDaa(
  { device, step }: Connection,
  terms: DaaProvisionOptions,
): Promise<ProvisionOutcome> {
  const [outcome] = await step("provisioning", () => device.daa.provision(terms));
  return outcome;
}

/** To erase a key under the same terms, it passes through a key under another name. */
export function storeDaaTerms(connection: Connection, terms: DaaProvisionOptions) {
  const provision = () => provisionDaa(connection, terms);
  if (!terms.eraseKey || terms.keepSeed) return provision();
  const { group, ca, signerOnly } = terms;
  const issuerName = terms.issuerName === "" ? "-" : "";
  return provisionErasing(connection, provision, () =>
    provisionDaa(connection, { group, ca, signerOnly, issuerName, eraseKey: true }),
  );
}

/** A whole member that signs whatever it is asked to. Without `ca`, it trusts a throwaway one. */
export async function provisionThrowaway(
  connection: Connection,
  files: Pick<DaaProvisionOptions, "group" | "ca" | "key" | "credential">,
): Promise<void> {
  const terms: DaaProvisionOptions = { ...files, basenames: "any", allowRaw: true };
  if (!files.ca) {
    const { createCa, curveOf } = await loadDaa();
    const authority = await createCa({ curve: curveOf(files.group) });
    try {
      terms.ca = authority.certificate;
      terms.group = authority.sign("group", files.group);
    } finally {
      authority.wipe();
    }
  }
  await provisionDaa(connection, terms);
}
