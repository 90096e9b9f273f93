import { Option } from "commander";
import type { EnrolFlags } from "../../agent/enrolling.js";
import { authorityOption, signerOptions, stateOption, under } from "../../agent/flags.js";
import { allowListOptions } from "../../arguments/allow-list.js";
import { type CommandDefinition, GROUP_NAME } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { parseToken } from "../../arguments/enrolment-token.js";
import { fileOption, repeatedFileOption, singleOption } from "../../arguments/options.js";
import { parseHex } from "../../decode-argument.js";
import { Failure } from "../../failure.js";
import { endorsementKindOption } from "../../tpm/signer.js";

const FINGERPRINT_DIGITS = 64;
const ADMISSIONS = ["token", "tokenFile", "certificate", "key", "adopt"];
const NOT_THROUGH_FILES = ["server", "certificate", "key", "adopt"];
/** A later step would ignore these, which were settled in the first. */
const NOT_IN_LATER_STEPS = [
  ...NOT_THROUGH_FILES,
  "allowBasename",
  "allowBasenameFile",
  "caFingerprint",
];

function parseFingerprint(value: string, flag: string): string {
  const fingerprint = parseHex(value, flag);
  if (fingerprint.length === FINGERPRINT_DIGITS) return fingerprint;
  const hint = "give the SHA-256 of cacert.bin, which anonattest group show prints";
  throw new Failure("usage", `${flag} is not ${FINGERPRINT_DIGITS} hex digits`, hint);
}

const admissionOptions = () =>
  [
    fileOption("--token-file <file>", "an enrolment token"),
    singleOption("--token <hex>", "the same, where other users can see it", (text, flag) =>
      parseToken(text, flag, "malformed"),
    ),
    repeatedFileOption(
      "--certificate <file>",
      "DAA: that of the endorsement key; repeat it for intermediates",
    ),
    fileOption("--key <file>", "a key from member issue, in place of a join").conflicts("tpm"),
    new Option("--adopt", "keep the key of this group that the board already has"),
  ].map((option) => option.conflicts(ADMISSIONS.filter((name) => name !== option.attributeName())));

export const enrol: CommandDefinition<EnrolFlags> = {
  name: "enrol",
  summary: "make this device a member of an authority's group",
  operand: GROUP_NAME,
  options: () => [
    stateOption("a new, private file, which attest takes"),
    authorityOption(),
    jsonOption(),
    ...under("How it is admitted (by default, by its endorsement key):", admissionOptions()),
    ...under("What it trusts:", [
      fileOption("--ca <file>", "the CA (default: the server's, on first use)"),
      singleOption("--ca-fingerprint <hex>", "the SHA-256 of that file", parseFingerprint),
      fileOption("--group <file>", "the group public key (pubkey.bin)"),
      ...allowListOptions(),
    ]),
    ...signerOptions(
      endorsementKindOption(),
      new Option("--signer-only", "DAA: the board holds the key, and --state the credential"),
    ),
    ...under("Through files, in place of --server:", [
      fileOption("--out <file>", "for the request, hello or response").conflicts(NOT_THROUGH_FILES),
      fileOption("--challenge <file>", "DAA: the answer to a hello").conflicts(NOT_IN_LATER_STEPS),
      fileOption("--credential <file>", "the answer that ends the join").conflicts([
        ...NOT_IN_LATER_STEPS,
        ...["out", "challenge"],
      ]),
    ]),
  ],
  help: `
After a failure or a crash, run it again: it goes on from where it stopped.

Through files, the first step takes --group, --ca, the token and --out. The
operator answers each file with anonattest member admit.

Example:
  anonattest enrol sensors --server http://127.0.0.1:8080 \\
    --token-file token.txt --ca cacert.bin --state lamp.json`,

  run: async (flags, inputs, [name = ""]) =>
    (await import("../../agent/enrolling.js")).runEnrol(name, flags, inputs),
};
