/** Reaching a TPM: the flags that name it, and its failures as exit codes. */

import type { SecureSigner } from "@anonattest/sdk/daa";
import { AnonattestError, type Reason } from "@anonattest/sdk/epid";
import type { Option } from "commander";
import { choiceOption, fileOption, textOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import type { TpmKey } from "../formats/tpm-key.js";
import { loadDaa } from "../schemes/daa.js";

const DEFAULT_TPM = "/dev/tpmrm0";
const ENDORSEMENT_KINDS = ["p256", "rsa2048"] as const;
const MAX_PASSWORD_BYTES = 64;
const LINE_END = Buffer.from("\r\n");
const FAULTS: readonly Reason[] = ["tpm-unavailable", "tpm-reply", "tpm-refused"];

export interface TpmFlags {
  /** True when the flag has no value. */
  tpm?: string | true;
  endorsementKind?: (typeof ENDORSEMENT_KINDS)[number];
  endorsementPasswordFile?: FileArgument;
}

export function tpmOptions(description: string): Option[] {
  return [
    textOption(
      "--tpm [tpm]",
      `${description}: a device, a unix socket or HOST:PORT (default: ${DEFAULT_TPM})`,
    ),
    fileOption(
      "--endorsement-password-file <file>",
      "the TPM's endorsement password, if it has one",
    ),
  ];
}

export const endorsementKindOption = () =>
  choiceOption("--endorsement-kind <kind>", "p256 (default) or rsa2048", ENDORSEMENT_KINDS);

/** Without the line end that `echo` or an editor adds. The caller wipes it. */
function readPassword(file: FileArgument, inputs: Inputs): Uint8Array {
  const contents = inputs.readExact("password", file, () => MAX_PASSWORD_BYTES + LINE_END.length);
  const end = [LINE_END, LINE_END.subarray(1)].find((end) =>
    end.equals(contents.subarray(-end.length)),
  );
  const password = contents.subarray(0, contents.length - (end?.length ?? 0));
  if (password.length <= MAX_PASSWORD_BYTES) return password;
  password.fill(0);
  const explanation = `a TPM's password has at most ${MAX_PASSWORD_BYTES} bytes`;
  throw new AnonattestError("too-large", { input: "password", explanation });
}

function restate(error: unknown): unknown {
  if (!(error instanceof AnonattestError)) return error;
  const { reason, explanation, hint } = error;
  if (reason === "tpm-name") return new Failure("usage", `--tpm: ${explanation}`, hint);
  return FAULTS.includes(reason) ? new Failure("unavailable", explanation, hint) : error;
}

type KeyName = Omit<TpmKey, "state">;

/** Lends a function that gives the signer of a key. The TPM is reached only when one is first used. */
export async function withTpmKeys<Value>(
  { tpm, endorsementKind, endorsementPasswordFile }: TpmFlags,
  inputs: Inputs,
  use: (open: (key: KeyName) => Promise<SecureSigner>) => Promise<Value>,
): Promise<Value> {
  const { createTpmSigner } = await loadDaa();
  const endorsementPassword =
    endorsementPasswordFile && readPassword(endorsementPasswordFile, inputs);
  const opened: { close(): Promise<void> }[] = [];
  const open = async ({ issuerName, counter }: KeyName) => {
    const signer = await createTpmSigner({
      tpm: typeof tpm === "string" ? tpm : DEFAULT_TPM,
      issuerName,
      counter,
      endorsementKind,
      endorsementPassword,
    });
    opened.push(signer);
    return signer;
  };
  try {
    return await use(open).finally(() => Promise.all(opened.map((signer) => signer.close())));
  } catch (error) {
    throw restate(error);
  } finally {
    endorsementPassword?.fill(0);
  }
}

/** Lends the signer of one key. */
export function withTpm<Value>(
  flags: TpmFlags,
  key: KeyName,
  inputs: Inputs,
  use: (signer: SecureSigner) => Promise<Value>,
): Promise<Value> {
  return withTpmKeys(flags, inputs, async (open) => use(await open(key)));
}
