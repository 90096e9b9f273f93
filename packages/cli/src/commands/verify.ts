import type { CommandDefinition } from "../arguments/command.js";
import {
  type EnvelopeFlags,
  envelopeOptions,
  groupOption,
  type MessageFlags,
  messageOf,
  messageOptions,
} from "../arguments/common-flags.js";
import { countOption, fileOption } from "../arguments/options.js";
import { verifyBatch } from "../batch/verify.js";
import { Failure } from "../failure.js";
import { FileArgument, STANDARD_STREAM } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { explainVerdict } from "../signatures/hints.js";
import { printVerdict, withStatusOnFailure } from "../signatures/verdicts.js";
import {
  readSignedMessage,
  readVerifierFiles,
  type VerifierFlags,
  verifierOptions,
} from "../signatures/verifying.js";

interface VerifyFlags extends VerifierFlags, MessageFlags, EnvelopeFlags {
  sig?: FileArgument;
  /** True when the flag has no file. */
  batch?: FileArgument | true;
  workers?: number;
}

const MAX_WORKERS = 256;

async function readSettings(flags: VerifyFlags, inputs: Inputs) {
  const { scheme, group } = await inputs.readGroup(flags.group, flags);
  const nonce = scheme.nonceOf(flags.nonce, flags.raw);
  const settings = { ...readVerifierFiles(group, flags, inputs), raw: flags.raw };
  return { scheme, settings, nonce };
}

async function verifyOne(flags: VerifyFlags, inputs: Inputs): Promise<number> {
  if (!flags.sig) {
    throw new Failure(
      "usage",
      "--sig is missing",
      "give --sig FILE, or --batch for many signatures",
    );
  }
  if (flags.workers !== undefined) {
    throw new Failure("usage", "--workers needs --batch", "one signature takes one thread");
  }
  const text = messageOf(flags);
  const { scheme, settings, nonce } = await readSettings(flags, inputs);
  const signed = { ...readSignedMessage(flags.sig, text, inputs), nonce };
  const verdict = (await scheme.createVerifier(settings)).verify(signed);
  return printVerdict(await explainVerdict(scheme, settings, signed, verdict), flags.json);
}

async function verifyMany(flags: VerifyFlags, inputs: Inputs): Promise<number> {
  const { batch, workers } = flags;
  const file = batch instanceof FileArgument ? batch : new FileArgument("--batch", STANDARD_STREAM);
  const input = inputs.stream("batch", file);
  try {
    const job = await readSettings(flags, inputs);
    const pool = await job.scheme.createPool(job.settings, workers);
    return await verifyBatch(pool, input, job).finally(() => pool.close());
  } finally {
    input.close();
  }
}

const oneSignatureOptions = () => [
  fileOption("--sig <file>", "the signature"),
  ...messageOptions(),
];

export const verify: CommandDefinition<VerifyFlags> = {
  name: "verify",
  summary: "check that an unrevoked member of a group signed a message",
  options: () => [
    groupOption(),
    ...oneSignatureOptions(),
    ...envelopeOptions(),
    ...verifierOptions(),
    fileOption("--batch [file]", "verify JSON Lines from a file or standard input").conflicts(
      oneSignatureOptions().map((option) => option.attributeName()),
    ),
    countOption(
      "--workers <count>",
      "threads for --batch (default: one for each core)",
      "a number of threads",
      MAX_WORKERS,
    ),
  ],
  help: `
The group file names its scheme and curve. The first line of the output is the
status, which also sets the exit code:
  0 valid           3 revoked-key         6 list-mismatch   64 wrong usage
  1 invalid         4 revoked-signature   7 untrusted       66 unreadable file
  2 revoked-group   5 revoked-pseudonym   8 malformed

--batch reads lines such as {"id": 1, "signature": "…", "message": "hello"},
with messageHex or messageBase64 for other bytes, and for DAA a nonce in hex. It
prints one JSON verdict for each, in order, and exits with the code of the first
that is not valid. If its reader leaves with lines unjudged, it exits 141.

Example:
  anonattest verify --group pubkey.bin --ca cacert.bin --sig-rl sigrl.bin \\
    --sig sig.bin --msg hello`,

  run: (flags, inputs) =>
    flags.batch
      ? withStatusOnFailure(inputs, true, () => verifyMany(flags, inputs))
      : withStatusOnFailure(inputs, flags.json, () => verifyOne(flags, inputs)),
};
