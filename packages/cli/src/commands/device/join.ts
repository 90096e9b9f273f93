import type { CommandDefinition } from "../../command.js";
import { type Connection, withDevice } from "../../device/connection.js";
import { checkSameGroup } from "../../device/enrolment.js";
import { printReport, reportStreamBeside, stateReport } from "../../device/reports.js";
import { requireTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument, Inputs } from "../../inputs.js";
import { issuerKeyOption, loadIssuer, nonceOption, readNonce } from "../../joining.js";
import { fileOption, groupOption, jsonOption } from "../../options.js";
import { checkOutput, writeOutput } from "../../outputs.js";

interface JoinFlags extends TargetFlags {
  group?: FileArgument;
  issuerKey?: FileArgument;
  nonceFile?: FileArgument;
  out?: FileArgument;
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
  groupFile: FileArgument,
  keyFile: FileArgument,
  target: TargetFlags,
  inputs: Inputs,
) {
  const group = inputs.read("group", groupFile);
  const issuer = await loadIssuer(group, keyFile, inputs);
  return withDevice(target, inputs, async (connection) => {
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

function joinAsAsked(flags: JoinFlags, inputs: Inputs) {
  const { group, issuerKey, nonceFile, out, credential } = flags;
  if (group && issuerKey) return joinAtOnce(group, issuerKey, flags, inputs);
  if (nonceFile && out) return beginJoin(nonceFile, out, flags, inputs);
  if (credential) return finishJoin(credential, flags, inputs);
  const hint = "give --group and --issuer-key; or --nonce-file and --out, and later --credential";
  throw new Failure("usage", "the files for a join are missing", hint);
}

const TWO_STEPS = ["nonceFile", "out", "credential"];

export const join: CommandDefinition<JoinFlags> = {
  name: "join",
  summary: "have a provisioned device make its key, which never leaves it",
  options: [
    groupOption().makeOptionMandatory(false).conflicts(TWO_STEPS),
    issuerKeyOption().conflicts(TWO_STEPS),
    nonceOption().conflicts("credential"),
    fileOption("--out <file>", "where the join request goes").conflicts("credential"),
    fileOption("--credential <file>", "the issuer's answer to that request"),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
With --group and --issuer-key, this command also acts as the issuer. Otherwise
run it with --nonce-file and --out, and then with --credential: see
anonattest issuer for the other side.

Example:
  anonattest device join --flash lamp.flash --group pubkey.bin \\
    --issuer-key issuer-key.bin`,

  async run(flags, inputs) {
    requireTarget(flags);
    printReport(await joinAsAsked(flags, inputs), flags.json, reportStreamBeside(flags.out));
    return 0;
  },
};
