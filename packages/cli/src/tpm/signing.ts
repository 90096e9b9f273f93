import { AnonattestError, maxFileSize } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { decodeTpmKey, type TpmKey } from "../formats/tpm-key.js";
import { loadDaa } from "../schemes/daa.js";
import type { GroupFiles, Terms } from "../schemes/scheme.js";
import { type TpmFlags, withTpm } from "./signer.js";

function readTpmKey(file: FileArgument, inputs: Inputs): TpmKey {
  const contents = inputs.readExact("state", file, (start) => maxFileSize(start, { kind: "key" }));
  try {
    return decodeTpmKey(contents, "state");
  } finally {
    contents.fill(0);
  }
}

export async function signWithTpm(
  files: GroupFiles,
  message: string | Uint8Array,
  terms: Terms,
  flags: TpmFlags & { key: FileArgument },
  inputs: Inputs,
): Promise<Uint8Array> {
  const { createHost } = await loadDaa();
  const key = readTpmKey(flags.key, inputs);
  try {
    return await withTpm(flags, key, inputs, async (signer) =>
      (await createHost({ ...files, signer, state: key.state })).sign(message, terms),
    );
  } catch (error) {
    if (!(error instanceof AnonattestError && error.reason === "signer-proof")) throw error;
    const hint = "use the TPM that joined; if its endorsement seed was changed, join again";
    throw new Failure(error.code, `${flags.key}: this TPM does not hold that key`, hint);
  }
}
