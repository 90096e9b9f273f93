import { API_LIMITS } from "@anonattest/api/basics";
import type { Endorsement } from "@anonattest/client";
import { readCertificateFiles } from "../../arguments/certificates.js";
import { type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import { parseFingerprint, readFingerprintFile } from "../../arguments/fingerprints.js";
import {
  countOption,
  fileOption,
  repeatedFileOption,
  repeatedOption,
} from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { labelOption, missing } from "../../operator/flags.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";
import { counted } from "../../operator/wording.js";

const MOST_KEYS_PER_DEVICE = 1000;

export const endorsement: CommandHeading = {
  name: "endorsement",
  summary: "DAA: let known chips join without a token",
  help: `
Example:
  anonattest endorsement allow locks --from fingerprints.txt --data authority`,
};

interface AllowFlags {
  fingerprint?: string[];
  from?: FileArgument;
  root?: FileArgument[];
  maxKeys?: number;
  label?: string;
}

function* batchesOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export const endorsementAllow: OperatorCommand<AllowFlags> = {
  name: "allow",
  summary: "allow endorsement keys, or all that a maker certifies",
  operand: GROUP_NAME,
  options: () => [
    repeatedOption("--fingerprint <hex>", "of one key; repeat it for more", parseFingerprint),
    fileOption("--from <file>", "text or CSV with a fingerprint on each line"),
    repeatedFileOption("--root <file>", "makers' CAs, in DER or PEM; repeat it for more"),
    countOption(
      "--max-keys <n>",
      "how many keys each chip may have certified (default: 1)",
      "a number of keys",
      MOST_KEYS_PER_DEVICE,
      1,
    ),
    labelOption(),
  ],
  help: `
Each key gives a chip new pseudonyms, and a way round a revocation. Allowing a
key or a root again sets its label and its --max-keys.

Example:
  anonattest endorsement allow locks --root maker.pem --data authority`,

  async run({ flags, inputs, client }, name) {
    const { fingerprint = [], from, root, maxKeys, label } = flags;
    const listed = from ? await readFingerprintFile(from, inputs) : [];
    const keys = [...new Set([...fingerprint, ...listed])];
    const roots = root ? await readCertificateFiles("roots", root, inputs) : [];
    const { endorsementsPerRequest, body, certificate } = API_LIMITS;
    // Base64 makes a certificate larger, but not twice as large.
    const rootsPerRequest = body / (2 * certificate);
    const requests = [
      ...Array.from(batchesOf(roots, rootsPerRequest), (roots) => ({ roots })),
      ...Array.from(batchesOf(keys, endorsementsPerRequest), (fingerprints) => ({ fingerprints })),
    ];
    if (requests.length === 0) throw missing("what to allow", "--fingerprint, --from or --root");

    const endorsements: Endorsement[] = [];
    for (const request of requests) {
      const allowed = await client.allowEndorsements({ name, maxKeys, label, ...request });
      endorsements.push(...allowed.endorsements);
    }
    const lines = endorsements
      .filter(({ kind }) => kind === "root")
      .map((one) => `allowed the root ${one.fingerprint}${one.label ? ` (${one.label})` : ""}`);
    if (keys.length > 0) lines.push(`allowed ${counted(keys.length, "endorsement key")}`);
    return { data: { endorsements }, lines };
  },
};

export const endorsementList: OperatorCommand<LimitFlags> = {
  name: "list",
  summary: "list the allowed keys and roots",
  operand: GROUP_NAME,
  options: () => [limitOption()],
  help: `
Example:
  anonattest endorsement list locks --data authority`,

  run: ({ flags, client }, name) =>
    listing(itemsOf(client.listEndorsements, { name }, flags), flags, {
      fingerprint: ({ fingerprint }) => fingerprint,
      kind: ({ kind }) => kind,
      "max-keys": ({ maxKeys }) => maxKeys,
      label: ({ label }) => label,
    }),
};

export const endorsementRemove: OperatorCommand = {
  name: "remove",
  summary: "stop admitting a key or a root",
  operand: [GROUP_NAME, { name: "<fingerprint>", description: "from endorsement list" }],
  help: `
Devices that have joined stay members.

Example:
  anonattest endorsement remove locks "$fingerprint" --data authority`,

  async run({ client }, name, text) {
    const fingerprint = parseFingerprint(text, "the second argument");
    const removed = await client.removeEndorsement({ name, fingerprint });
    return { data: removed, lines: [`removed the ${removed.kind} ${removed.fingerprint}`] };
  },
};
