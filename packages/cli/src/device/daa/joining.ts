/** `device join` with a group of ECC-DAA. */

import type { Host } from "@anonattest/sdk/daa";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { checkOutput, writeOutput } from "../../files/outputs.js";
import { loadDaa } from "../../schemes/daa.js";
import type { Report } from "../../terminal/printing.js";
import { type Connection, forGroup, withDevice } from "../connection.js";
import { checkDaaDevice, isSignerAlone } from "../enrolment.js";
import { stateReport } from "../reports.js";
import type { TargetFlags } from "../target.js";

export type DaaJoinFlags = TargetFlags &
  Partial<Record<"issuerKey" | "challenge" | "credential" | "out", FileArgument>>;

/** A whole member, or the host of a signer. */
type Joiner = Pick<Host, "hello" | "respond" | "accept"> & Partial<Pick<Host, "exportState">>;

async function joinerOf({ device, identity }: Connection, group: Uint8Array): Promise<Joiner> {
  await checkDaaDevice(group, identity);
  if (isSignerAlone(identity)) return (await loadDaa()).createHost({ group, signer: device.daa });
  return {
    hello: () => device.daa.hello(),
    respond: (challenge: Uint8Array) => device.daa.respond({ challenge }),
    accept: (credential: Uint8Array) => device.daa.accept({ credential }),
  };
}

/** What a step adds to the report. */
type Step = (joiner: Joiner) => Promise<{ hello?: Uint8Array }>;

/** The last step. Only a signer's host has something to store. */
function ending(out: FileArgument | undefined, inputs: Inputs, step: Step): Step {
  return async (joiner) => {
    if (joiner.exportState && !out) {
      const hint = "the device is a signer alone: name a new file for its host's credential";
      throw new Failure("usage", "--out is missing", hint);
    }
    if (!joiner.exportState && out) {
      throw new Failure("usage", "--out is not needed", "a whole member keeps its own credential");
    }
    if (out) await checkOutput(out, "hostState", inputs);
    const done = await step(joiner);
    if (out && joiner.exportState)
      await writeOutput(out, "hostState", joiner.exportState(), inputs);
    return done;
  };
}

function takeStep(group: Uint8Array, flags: TargetFlags, inputs: Inputs, step: Step) {
  return withDevice(forGroup(flags, group), inputs, async (connection): Promise<Report> => {
    const joiner = await joinerOf(connection, group);
    const [{ hello }] = await connection.step("joining", () => step(joiner));
    const endorsementKey = hello && (await (await loadDaa()).endorsementKeyOf(hello)).fingerprint;
    const { data, facts } = await stateReport(connection.device);
    return {
      data: { ...data, endorsementKey },
      facts: [...facts, ["endorsement key", endorsementKey]],
    };
  });
}

/** Whoever has the issuer's key and names a device admits that device. */
async function joinAtOnce(
  group: Uint8Array,
  keyFile: FileArgument,
  flags: DaaJoinFlags,
  inputs: Inputs,
) {
  const { createIssuer } = await loadDaa();
  const key = inputs.read("issuerKey", keyFile, "key");
  const issuer = await createIssuer({ group, key, admit: () => true }).finally(() => key.fill(0));
  const step = ending(flags.out, inputs, async (joiner) => {
    const hello = await joiner.hello();
    const response = await joiner.respond(await issuer.challenge(hello));
    await joiner.accept(await issuer.issueCredential(response));
    return { hello };
  });
  return takeStep(group, flags, inputs, step).finally(() => issuer.wipe());
}

async function stepOf({ challenge, credential, out }: DaaJoinFlags, inputs: Inputs): Promise<Step> {
  if (credential) {
    const issued = inputs.read("credential", credential);
    inputs.requireDecoded(credential);
    return ending(out, inputs, async (joiner) => {
      await joiner.accept(issued);
      return {};
    });
  }
  if (!out) {
    const hint = "give --issuer-key; or --out, then --challenge and --out, and then --credential";
    throw new Failure("usage", "the files for a join are missing", hint);
  }
  const asked = challenge && inputs.read("joinChallenge", challenge, "challenge");
  inputs.requireDecoded(challenge);
  const kind = asked ? "joinResponse" : "joinHello";
  await checkOutput(out, kind, inputs);
  return async (joiner) => {
    const message = await (asked ? joiner.respond(asked) : joiner.hello());
    await writeOutput(out, kind, message, inputs);
    return asked ? {} : { hello: message };
  };
}

export async function joinDaa(group: Uint8Array, flags: DaaJoinFlags, inputs: Inputs) {
  if (flags.issuerKey) return joinAtOnce(group, flags.issuerKey, flags, inputs);
  return takeStep(group, flags, inputs, await stepOf(flags, inputs));
}
