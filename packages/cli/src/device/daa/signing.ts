/** `device sign` with a group of ECC-DAA. */

import type { Counters } from "@anonattest/device-sim";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { checkOutput } from "../../files/outputs.js";
import { loadDaa } from "../../schemes/daa.js";
import type { Terms } from "../../schemes/scheme.js";
import { readSignerFiles, type SignRequest } from "../../signatures/signing.js";
import type { Report } from "../../terminal/printing.js";
import { type Connection, forGroup, withDevice } from "../connection.js";
import { checkDaaDevice, isSignerAlone } from "../enrolment.js";
import { releaseSignature } from "../signing.js";
import { hasTarget, type TargetFlags } from "../target.js";
import { provisionThrowaway } from "./provisioning.js";

interface DaaSignRequest extends Omit<SignRequest, "group" | "key">, Omit<Terms, "basename"> {
  group: Uint8Array;
  key: FileArgument | undefined;
  credential: FileArgument | undefined;
}

type Message = string | Uint8Array;
type Made = [{ signature: Uint8Array; ticks: number }, Counters | undefined];

function signWhole({ device, step }: Connection, message: Message, terms: Terms): Promise<Made> {
  return step("signing", () => device.daa.sign(message, terms));
}

/** This process is the host. The cost is that of the device's proof. */
async function signAsHost(
  { device: { daa }, step }: Connection,
  files: { group: Uint8Array; ca: Uint8Array | undefined; state: Uint8Array },
  message: Message,
  terms: Terms,
): Promise<Made> {
  let ticks = 0;
  const host = await (await loadDaa()).createHost({
    ...files,
    signer: {
      hello: () => daa.hello(),
      respond: (request) => daa.respond(request),
      accept: (request) => daa.accept(request),
      async prove(request) {
        const proved = await daa.proveTimed(request);
        ticks = proved.ticks;
        return proved.proof;
      },
    },
  });
  const [signature, counters] = await step("signing", () => host.sign(message, terms));
  return [{ signature, ticks }, counters];
}

function checkRole({ identity }: Connection, hasState: boolean): void {
  if (isSignerAlone(identity) === hasState) return;
  throw hasState
    ? new Failure("usage", "--key is not needed: the device is a whole member", "leave it out")
    : new Failure(
        "usage",
        "--key is missing: the device is a signer alone",
        "give the file that anonattest device join wrote",
      );
}

export async function signWithDaa(
  request: DaaSignRequest,
  target: TargetFlags,
  inputs: Inputs,
): Promise<Report> {
  const { scheme } = inputs;
  const { group, nonce, raw, out } = request;
  const { ca, sigRl, message, basename } = readSignerFiles(request, inputs);
  const terms = { basename, nonce, raw };
  const verifier = await scheme.createVerifier({ group, ca, sigRl, basename, raw });
  const release = (connection: Connection, made: Made, authenticated: boolean) => {
    const verdict = verifier.verify({ signature: made[0].signature, message, nonce });
    return releaseSignature(connection, made, { verdict, out, authenticated }, inputs);
  };

  if (hasTarget(target)) {
    const state = request.key && inputs.read("hostState", request.key, "state");
    await checkOutput(out, "signature", inputs);
    return withDevice(forGroup(target, group), inputs, async (connection) => {
      await checkDaaDevice(group, connection.identity);
      checkRole(connection, state !== undefined);
      const made = await (state
        ? signAsHost(connection, { group, ca, state }, message, terms)
        : signWhole(connection, message, terms));
      return release(connection, made, !state || ca !== undefined);
    });
  }

  const credential = inputs.readOptional("credential", request.credential);
  const key = inputs.read("key", request.key as FileArgument);
  try {
    // A trial, whose signature is dropped: it finds bad input before the simulator starts.
    const member = await scheme.createMember({ group, ca, key, credential });
    try {
      member.sign(message, terms);
    } finally {
      member.wipe();
    }
    await checkOutput(out, "signature", inputs);
    return await withDevice(forGroup(target, group), inputs, async (connection) => {
      await provisionThrowaway(connection, { group, ca, key, credential });
      return release(connection, await signWhole(connection, message, terms), ca !== undefined);
    });
  } finally {
    key.fill(0);
    credential?.fill(0);
  }
}
