import { AnonattestError, maxFileSize } from "@anonattest/sdk/epid";
import { Option } from "commander";
import type { CommandDefinition } from "../arguments/command.js";
import { jsonOption, schemeOption } from "../arguments/common-flags.js";
import { FileArgument } from "../files/argument.js";
import { type Identification, identifyFile } from "../files/identify.js";
import type { Inputs } from "../files/inputs.js";
import type { SchemeName } from "../schemes/scheme.js";
import { showJson, showPath } from "../terminal/escaping.js";
import { type Fact, factLines, printLines } from "../terminal/printing.js";

interface InspectFlags {
  scheme?: SchemeName;
  json?: boolean;
  showSecrets?: boolean;
}

const FORMS = { raw: "raw bytes", hex: "hex", base64: "base64", array: "a C array" };

function either(value: boolean | undefined, yes: string, no: string): string | undefined {
  if (value === undefined) return undefined;
  return value ? yes : no;
}

function reportLines(report: Identification): string[] {
  const { name, purpose, form, size, groupIds = [], secret, secrets, endorsementKey } = report;
  const isDaa = report.scheme === "daa";
  const rows: Fact[] = [
    ["scheme", isDaa ? "ECC-DAA" : undefined],
    ["curve", report.curve === "fp256bn" ? undefined : report.curve],
    ["form", form && FORMS[form]],
    ["size", size === undefined ? undefined : `${size} bytes`],
    ["CA signature", either(report.signed, "present, not checked", "none")],
    ["group id", report.groupId],
    ["issuer's proof", either(report.proven, "present", "none")],
    ["hash", report.hash],
    ["version", report.version],
    [report.version === undefined && !isDaa ? "records" : "entries", report.count],
    ...groupIds.map((id): [string, string] => ["group id", id]),
    ["key kind", either(report.split, "split", "plain")],
    ["compressed", either(report.compressed, "yes", "no")],
    ["SigRL version", report.sigRlVersion],
    ["proofs", report.proofCount],
    ["base", report.base],
    ["pseudonym, not verified", report.pseudonym],
    ["public key", report.publicKey],
    ["endorsement key", endorsementKey && `${endorsementKey.fingerprint} (${endorsementKey.kind})`],
    ["self-signed", either(report.selfSigned, "yes", "no")],
    ["issuer name", report.issuerName && showPath(report.issuerName)],
    ["counter", report.counter],
    ["secrets", secret && !secrets ? "hidden (--show-secrets prints them)" : undefined],
    ...Object.entries(secrets ?? {}),
  ];
  return [name, ...(purpose ? [`${purpose}.`] : []), ...factLines(rows)];
}

async function reportOn(
  file: FileArgument,
  flags: InspectFlags,
  inputs: Inputs,
): Promise<Identification> {
  let contents: Uint8Array;
  try {
    contents = inputs.readExact("file", file, maxFileSize);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    const { reason, explanation, hint } = error;
    return { kind: "unknown", name: "an unknown file", problem: { reason, explanation, hint } };
  }
  const { scheme = "either", showSecrets } = flags;
  return identifyFile(contents, scheme, { showSecrets }).finally(() => contents.fill(0));
}

export const inspect: CommandDefinition<InspectFlags> = {
  name: "inspect",
  summary: "name and explain a key, list, signature, request or bulk file",
  operand: { name: "<file>", description: "the file, in any form" },
  options: () => [
    schemeOption("epid or daa, for a bare file that has the size of one in each"),
    jsonOption(),
    new Option("--show-secrets", "also print the secret parts of a key"),
  ],
  help: `
It verifies no signature. It exits 8 if the file is unknown, damaged, or of
EPID 1.1 or SGX.

Example:
  anonattest inspect sigrl.bin`,

  async run(flags, inputs, [path = ""]) {
    const report = await reportOn(new FileArgument("", path), flags, inputs);
    printLines(flags.json ? [showJson(JSON.stringify(report))] : reportLines(report));
    if (!report.problem) return 0;
    const { reason, ...wording } = report.problem;
    throw new AnonattestError(reason, { input: "file", ...wording });
  },
};
