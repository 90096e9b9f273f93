import type { CommandDefinition } from "../../arguments/command.js";
import { groupOption, jsonOption } from "../../arguments/common-flags.js";
import { fileOption } from "../../arguments/options.js";
import { type Connection, forGroup, withDevice } from "../../device/connection.js";
import { joinDaa } from "../../device/daa/joining.js";
import { checkSameGroup, refuseForEpid } from "../../device/enrolment.js";
import { stateReport } from "../../device/reports.js";
import { requireTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { checkOutput, reportStreamBeside, writeOutput } from "../../files/outputs.js";
import { issuerKeyOption, loadIssuer, nonceOption, readNonce } from "../../signatures/joining.js";
import { printReport } from "../../terminal/printing.js";

interface JoinFlags extends TargetFlags {
  group?: FileArgument;
  issuerKey?: FileArgument;
  nonceFile?: FileArgument;
  out?: FileArgument;
  challenge?: FileArgument;
  credential?: FileArgument;
}

async function request({ device, step }: Connection, nonce: Uint8Array): Promise<Uint8Array> {
  const [{ request }] = await step("making the join request", () => device.requestJoin(nonce));
  return request;
}

async function finish({ device, step }: Connection, credential: Uint8Array): Promise<void> {
  await step("checking the credential", () => device.finishJoin(credential)).finally(() =>
    credential.fill(0),
  );
}

async function joinAtOnce(
  group: Uint8Array,
  keyFile: FileArgument,
  target: TargetFlags,
  inputs: Inputs,
) {
  const issuer = await loadIssuer(group, keyFile, inputs);
  return withDevice(forGroup(target, group), inputs, async (connection) => {
    await checkSameGroup(group, connection.identity);
    const nonce = issuer.createNonce();
    await finish(connection, issuer.issueCredential(await request(connection, nonce), nonce));
    return stateReport(connection.device);
  }).finally(() => issuer.wipe());
}

async function beginJoin(
  nonceFile: FileArgument,
  out: FileArgument,
  target: TargetFlags,
  inputs: Inputs,
) {
  const nonce = readNonce(nonceFile, inputs);
  await checkOutput(out, "joinRequest", inputs);
  return withDevice(target, inputs, async (connection) => {
    await writeOutput(out, "joinRequest", await request(connection, nonce), inputs);
    return stateReport(connection.device);
  });
}

function finishJoin(credentialFile: FileArgument, target: TargetFlags, inputs: Inputs) {
  const credential = inputs.read("credential", credentialFile);
  inputs.requireDecoded(credentialFile);
  return withDevice(target, inputs, async (connection) => {
    await finish(connection, credential);
    return stateReport(connection.device);
  });
}

async function joinAsAsked(flags: JoinFlags, inputs: Inputs) {
  const { issuerKey, nonceFile, out, credential } = flags;
  const group = flags.group && (await inputs.readGroup(flags.group, {})).group;
  if (group && inputs.scheme.name === "daa") return joinDaa(group, flags, inputs);
  refuseForEpid({ "--challenge": flags.challenge });
  if (group && issuerKey && !out) return joinAtOnce(group, issuerKey, flags, inputs);
  if (!group && !issuerKey) {
    if (nonceFile && out) return beginJoin(nonceFile, out, flags, inputs);
    if (credential && !out) return finishJoin(credential, flags, inputs);
  }
  const hint = "give --group and --issuer-key; or --nonce-file and --out, and later --credential";
  throw new Failure("usage", "the files for a join are missing, or do not go together", hint);
}

export const join: CommandDefinition<JoinFlags> = {
  name: "join",
  summary: "have a provisioned device make its key, which never leaves it",
  options: () => [
    groupOption().makeOptionMandatory(false).conflicts("nonceFile"),
    issuerKeyOption().conflicts(["nonceFile", "challenge", "credential"]),
    nonceOption().conflicts("credential"),
    fileOption("--out <file>", "where the message for the issuer goes, or a host's file"),
    fileOption("--challenge <file>", "DAA: the issuer's answer to a hello").conflicts("credential"),
    fileOption("--credential <file>", "the issuer's last answer"),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
With --group and --issuer-key, this command also acts as the issuer. Otherwise
run it with --nonce-file and --out, and then with --credential: see
anonattest issuer for the other side.

With ECC-DAA, each step takes --group: first --out for the hello, then
--challenge and --out, then --credential. For the secure signer alone, the last
step writes its host's file to --out.

Example:
  anonattest device join --flash lamp.flash --group pubkey.bin \\
    --issuer-key issuer-key.bin`,

  async run(flags, inputs) {
    requireTarget(flags);
    printReport(await joinAsAsked(flags, inputs), flags.json, reportStreamBeside(flags.out));
    return 0;
  },
};
