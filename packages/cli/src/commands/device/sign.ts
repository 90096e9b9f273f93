import { createMember, createVerifier, type Member, type Verifier } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../../command.js";
import { type Connection, withDevice } from "../../device/connection.js";
import {
  checkSameGroup,
  loadList,
  provisionKey,
  signWithThrowawayCa,
} from "../../device/enrolment.js";
import {
  costReport,
  describeList,
  printReport,
  type Report,
  reportStreamBeside,
} from "../../device/reports.js";
import { hasTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument, Inputs } from "../../inputs.js";
import { basenameOf, groupOption, jsonOption, keyOption, messageOf } from "../../options.js";
import { checkOutput, writeOutput } from "../../outputs.js";
import { readSignerFiles, type SignerFlags, signerOptions } from "../../signing.js";
import { describeAuthentication } from "../../verdicts.js";

interface SignFlags extends SignerFlags, TargetFlags {
  group?: FileArgument;
  key?: FileArgument;
}

interface Job extends ReturnType<typeof readSignerFiles> {
  readonly out: FileArgument;
  /** Checks the device's signature before it is written. */
  readonly verifier: Verifier | undefined;
  readonly authenticated: boolean;
}

function readFiles(flags: SignFlags, inputs: Inputs) {
  const { ca, sigRl } = flags;
  const texts = { message: messageOf(flags), basename: basenameOf(flags) };
  return readSignerFiles({ ca, sigRl, ...texts }, inputs);
}

async function signOn(connection: Connection, job: Job, inputs: Inputs): Promise<Report> {
  const { device, identity, step } = connection;
  const { message, basename, authenticated } = job;
  const sigRl = job.sigRl ? await loadList(connection, job.sigRl) : identity.sigRl;
  const [{ signature, ticks }, counters] = await step("signing", () =>
    device.sign(message, { basename }),
  );
  const verdict = job.verifier?.verify(signature, message);
  if (verdict && verdict.status !== "valid") {
    const cause = `the device's signature does not verify: ${verdict.explanation}`;
    throw new Failure(
      "unavailable",
      cause,
      "check that --group is the device's, then suspect the device",
    );
  }
  await writeOutput(job.out, "signature", signature, inputs);
  const { data, facts } = costReport(ticks, identity, counters);
  return {
    data: { ...data, signatureBytes: signature.length, sigRl, authenticated },
    facts: [
      ...facts,
      ["SigRL", describeList(sigRl)],
      ["CA", describeAuthentication(authenticated)],
    ],
  };
}

async function signOnNewDevice(
  groupFile: FileArgument,
  keyFile: FileArgument,
  flags: SignFlags,
  inputs: Inputs,
): Promise<Report> {
  const group = inputs.read("group", groupFile);
  const files = readFiles(flags, inputs);
  const { ca, sigRl, message, basename } = files;
  const key = inputs.read("key", keyFile);
  let member: Member | undefined;
  try {
    member = await createMember({ group, key, ca, sigRl });
    return await withDevice(flags, inputs, async (connection) => {
      await connection.device.checkSizes({ message, basename, sigRl });
      // A trial, whose signature is dropped: it refuses a listed member in milliseconds.
      member?.sign(message, { basename });
      await checkOutput(flags.out, "signature", inputs);

      const signed = ca ? { ca, group, sigRl } : await signWithThrowawayCa({ group, sigRl });
      await provisionKey(
        connection,
        { ca: signed.ca, group: signed.group, key, basenames: "any" },
        member,
      );
      const verifier = await createVerifier({ group, sigRl, basename });
      const job = {
        ...files,
        sigRl: signed.sigRl,
        out: flags.out,
        verifier,
        authenticated: ca !== undefined,
      };
      return signOn(connection, job, inputs);
    });
  } finally {
    key.fill(0);
    member?.wipe();
  }
}

async function signOnProvisionedDevice(flags: SignFlags, inputs: Inputs): Promise<Report> {
  if (flags.ca && !flags.group) {
    throw new Failure(
      "usage",
      "--ca needs --group",
      "leave it out: the device checks lists with its own CA",
    );
  }
  const group = inputs.readOptional("group", flags.group);
  const files = readFiles(flags, inputs);
  const { ca, sigRl, message, basename } = files;
  const verifier = group && (await createVerifier({ group, ca, sigRl, basename }));
  inputs.requireDecoded(flags.sigRl);
  await checkOutput(flags.out, "signature", inputs);
  return withDevice(flags, inputs, async (connection) => {
    if (group) await checkSameGroup(group, connection.identity);
    await connection.device.checkSizes({ message, basename, sigRl });
    return signOn(connection, { ...files, out: flags.out, verifier, authenticated: true }, inputs);
  });
}

function signAsAsked(flags: SignFlags, inputs: Inputs): Promise<Report> {
  const { group, key } = flags;
  messageOf(flags);
  if (hasTarget(flags)) {
    if (!key) return signOnProvisionedDevice(flags, inputs);
    const hint = "leave it out; anonattest device provision stores a key";
    throw new Failure(
      "usage",
      "--key is for a new simulated device, but this one has its own",
      hint,
    );
  }
  if (group && key) return signOnNewDevice(group, key, flags, inputs);
  const hint =
    "give --group and --key, or name a provisioned device with --port, --socket or --flash";
  throw new Failure("usage", `${key ? "--group" : "--key"} is missing`, hint);
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "have the firmware sign a message, and report what that cost",
  options: [
    groupOption().makeOptionMandatory(false),
    keyOption(),
    ...signerOptions(),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
With --group and --key, a new simulated Cortex-M0+ is provisioned and signs. The
cycles are modelled, and count the signing command alone.

With --port, --socket or --flash, the device signs with its own key and its
stored SigRL, which --sig-rl replaces first. --group then checks the signature.

Example:
  anonattest device sign --flash lamp.flash --accelerator engine \\
    --msg hello --out sig.bin`,

  async run(flags, inputs) {
    printReport(await signAsAsked(flags, inputs), flags.json, reportStreamBeside(flags.out));
    return 0;
  },
};
