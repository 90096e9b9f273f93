/** The two ways of `device sign` with EPID. Only the firmware's signature is ever written. */

import type { Counters } from "@anonattest/device-sim";
import { createVerifier, type Verdict, type Verifier } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { checkOutput, writeOutput } from "../files/outputs.js";
import { readSignerFiles, type SignRequest, withMember } from "../signatures/signing.js";
import { describeAuthentication } from "../signatures/verdicts.js";
import { describeList, type Report } from "../terminal/printing.js";
import { type Connection, forGroup, withDevice } from "./connection.js";
import { checkSameGroup, loadList, provisionKey, signWithThrowawayCa } from "./enrolment.js";
import { costReport } from "./reports.js";
import type { TargetFlags } from "./target.js";

interface Job {
  readonly message: string | Uint8Array;
  readonly basename: string | Uint8Array | undefined;
  /** To load first. */
  readonly sigRl: Uint8Array | undefined;
  readonly out: FileArgument;
  /** Checks the device's signature before it is written. */
  readonly verifier: Verifier | undefined;
  readonly authenticated: boolean;
}

/** Writes what the device made, unless it has a verdict other than "valid". */
export async function releaseSignature(
  { identity }: Connection,
  [{ signature, ticks }, counters]: [
    { signature: Uint8Array; ticks: number },
    Counters | undefined,
  ],
  job: Pick<Job, "out" | "authenticated"> & { verdict: Verdict | undefined; list?: Report },
  inputs: Inputs,
): Promise<Report> {
  const { verdict, authenticated, list } = job;
  if (verdict && verdict.status !== "valid") {
    const cause = `the device's signature does not verify: ${verdict.explanation}`;
    const hint = "check that --group is the device's, then suspect the device";
    throw new Failure("unavailable", cause, hint);
  }
  await writeOutput(job.out, "signature", signature, inputs);
  const { data, facts } = costReport(ticks, identity, counters);
  return {
    data: { ...data, signatureBytes: signature.length, ...list?.data, authenticated },
    facts: [...facts, ...(list?.facts ?? []), ["CA", describeAuthentication(authenticated)]],
  };
}

async function signOn(connection: Connection, job: Job, inputs: Inputs): Promise<Report> {
  const { device, identity, step } = connection;
  const { message, basename } = job;
  const sigRl = job.sigRl ? await loadList(connection, job.sigRl) : identity.sigRl;
  const made = await step("signing", () => device.sign(message, { basename }));
  const verdict = job.verifier?.verify(made[0].signature, message);
  const list: Report = { data: { sigRl }, facts: [["SigRL", describeList(sigRl)]] };
  return releaseSignature(connection, made, { ...job, verdict, list }, inputs);
}

export async function signOnNewDevice(
  request: Omit<SignRequest, "group"> & { group: Uint8Array },
  target: TargetFlags,
  inputs: Inputs,
): Promise<Report> {
  const { group, out } = request;
  const { ca, sigRl, message, basename } = readSignerFiles(request, inputs);
  const key = inputs.read("key", request.key);
  return withMember({ group, key, ca, sigRl }, (member) =>
    withDevice(forGroup(target, group), inputs, async (connection) => {
      await connection.device.checkSizes({ message, basename, sigRl });
      // A trial, whose signature is dropped: it refuses a listed member long before the device would.
      member.sign(message, { basename });
      await checkOutput(out, "signature", inputs);

      const files = ca ? { ca, group, sigRl } : await signWithThrowawayCa({ group, sigRl });
      const terms = { ca: files.ca, group: files.group, basenames: "any" } as const;
      await provisionKey(connection, { ...terms, key }, member);
      const verifier = await createVerifier({ group, sigRl, basename });
      const authenticated = ca !== undefined;
      const job = { message, basename, sigRl: files.sigRl, out, verifier, authenticated };
      return signOn(connection, job, inputs);
    }),
  );
}

export async function signOnProvisionedDevice(
  request: Omit<SignRequest, "group" | "key"> & { group: Uint8Array | undefined },
  target: TargetFlags,
  inputs: Inputs,
): Promise<Report> {
  const { group, out } = request;
  const { ca, sigRl, message, basename } = readSignerFiles(request, inputs);
  const verifier = group && (await createVerifier({ group, ca, sigRl, basename }));
  inputs.requireDecoded(request.sigRl);
  await checkOutput(out, "signature", inputs);
  return withDevice(forGroup(target, group), inputs, async (connection) => {
    if (group) await checkSameGroup(group, connection.identity);
    await connection.device.checkSizes({ message, basename, sigRl });
    const job = { message, basename, sigRl, out, verifier, authenticated: true };
    return signOn(connection, job, inputs);
  });
}
