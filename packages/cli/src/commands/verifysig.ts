import { createVerifier } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../arguments/command.js";
import { fileOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import { type FileArgument, statsOf } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { isStandardOutput, writeOutput } from "../files/outputs.js";
import { EPID } from "../schemes/epid.js";
import { explainVerdict } from "../signatures/hints.js";
import {
  checkPrecomputation,
  type IntelFlags,
  intelOptions,
  logFiles,
} from "../signatures/intel.js";
import { printVerdict, withStatusOnFailure } from "../signatures/verdicts.js";
import {
  readSignedMessage,
  readVerifierFiles,
  type VerifierFlags,
} from "../signatures/verifying.js";

interface VerifysigFlags extends IntelFlags {
  privrl?: FileArgument;
  grprl: FileArgument;
  verifierrl?: FileArgument;
  vprecmpi?: FileArgument;
  vprecmpo?: FileArgument;
}

function toVerifierFlags(flags: VerifysigFlags): Omit<VerifierFlags, "group"> {
  return {
    ca: flags.capubkey,
    basename: flags.bsn,
    basenameFile: flags.bsnfile,
    privRl: flags.privrl,
    sigRl: flags.sigrl,
    groupRl: flags.grprl,
    verifierRl: flags.verifierrl,
  };
}

async function judge(flags: VerifysigFlags, inputs: Inputs): Promise<number> {
  const { vprecmpi, vprecmpo } = flags;
  if (vprecmpo && isStandardOutput(vprecmpo)) {
    throw new Failure("usage", `${vprecmpo} would mix with the verdict`, "name a file");
  }
  const group = inputs.read("group", flags.gpubkey);
  const files = readVerifierFiles(group, toVerifierFlags(flags), inputs);
  const signed = readSignedMessage(flags.sig, flags.msg ?? flags.msgfile ?? "", inputs);
  const verifier = await createVerifier(files);
  if (vprecmpi)
    checkPrecomputation(
      "verifierPrecomputation",
      vprecmpi,
      verifier.exportPrecomputation(),
      inputs,
    );
  // Scripts refresh one file with both flags. It was just found to hold the right bytes.
  const existing = vprecmpo && statsOf(vprecmpo);
  const isRefreshed = vprecmpi && existing && inputs.sameFileAs(existing) === vprecmpi;
  if (vprecmpo && !isRefreshed) {
    await writeOutput(vprecmpo, "verifierPrecomputation", verifier.exportPrecomputation(), inputs);
  }
  const verdict = verifier.verify(signed.signature, signed.message);
  return printVerdict(await explainVerdict(EPID, files, signed, verdict));
}

export const verifysig: CommandDefinition<VerifysigFlags> = {
  name: "verifysig",
  summary: "verify, with the flags and default files of Intel's verifysig",
  options: () =>
    intelOptions(
      "the signature",
      fileOption("-K, --privrl <file>", "revoked keys"),
      fileOption("-G, --grprl <file>", "revoked groups; it must exist", "grprl.bin"),
      fileOption("-V, --verifierrl <file>", "revoked pseudonyms (needs the basename)"),
      fileOption("-p, --vprecmpi <file>", "pairing values, which must be this group's"),
      fileOption("-P, --vprecmpo <file>", "write the group's pairing values"),
    ),
  help: `
Output and exit codes are those of verify. Codes 0 to 5 mean what they do in
Intel's tool; every other failure has a code above 5.

Example:
  anonattest verifysig -K privrl.bin -S sigrl.bin -m hello`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, false, () => judge(flags, inputs)).finally(() =>
      logFiles(flags, inputs),
    ),
};
