/** `enrol`: over HTTP, with a key that exists, or one step through files. */

import {
  type Agent,
  type Client,
  type Curve,
  createClient,
  type JoinOptions,
} from "@anonattest/client";
import { curveOf } from "@anonattest/sdk/epid";
import { type AllowListFlags, readAllowList } from "../arguments/allow-list.js";
import { readCertificateFiles } from "../arguments/certificates.js";
import { readToken, type TokenFlags } from "../arguments/enrolment-token.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { checkOutput, reportStreamBeside, writeOutput } from "../files/outputs.js";
import { loadDaa } from "../schemes/daa.js";
import { showText } from "../terminal/escaping.js";
import { printAside, printReport } from "../terminal/printing.js";
import { restate } from "./failures.js";
import { requireServer, type ServerFlags, type SignerFlags } from "./flags.js";
import { withAgent } from "./session.js";

type FileFlag = "group" | "ca" | "key" | "out" | "challenge" | "credential";

export interface EnrolFlags
  extends ServerFlags,
    SignerFlags,
    AllowListFlags,
    TokenFlags,
    Partial<Record<FileFlag, FileArgument>> {
  certificate?: FileArgument[];
  caFingerprint?: string;
  adopt?: boolean;
}

const TIMEOUT_SECONDS = 60;

/** What a step adds to the report. */
interface Written {
  wrote?: "request" | "hello" | "response";
  endorsementKey?: string;
}

interface Plan {
  client?: Client | undefined;
  /** If the flags give it. */
  group?: Uint8Array | undefined;
  step(agent: Agent): Promise<Written | undefined>;
}

async function readTerms(name: string, flags: EnrolFlags, inputs: Inputs) {
  const group = flags.group && (await inputs.readGroup(flags.group, flags)).group;
  const ca = inputs.readOptional("ca", flags.ca);
  for (const file of [flags.group, flags.ca]) inputs.requireDecoded(file);
  const basenames = readAllowList(flags, inputs);
  return { name, group, ca, caFingerprint: flags.caFingerprint, basenames } satisfies JoinOptions;
}

async function overHttp(name: string, flags: EnrolFlags, inputs: Inputs): Promise<Plan> {
  const client = createClient({ url: requireServer(flags, "or --out, to enrol through files") });
  const terms = await readTerms(name, flags, inputs);
  const token = readToken(flags, inputs, "malformed");
  const certificates =
    flags.certificate && (await readCertificateFiles("certificates", flags.certificate, inputs));
  return {
    client,
    group: terms.group,
    step: async (agent) => void (await agent.enrol({ ...terms, token, certificates })),
  };
}

async function adopting(name: string, flags: EnrolFlags, inputs: Inputs): Promise<Plan> {
  const terms = await readTerms(name, flags, inputs);
  const isOffline = terms.group && terms.ca && !flags.server;
  const client = isOffline
    ? undefined
    : createClient({ url: requireServer(flags, "or --group and --ca") });
  if (client && !terms.group) {
    const { scheme } = await client.getGroupKey({ name }, { timeoutSeconds: TIMEOUT_SECONDS });
    await inputs.useScheme(scheme);
  }
  return {
    client,
    group: terms.group,
    async step(agent) {
      const key = inputs.readOptional("key", flags.key);
      try {
        inputs.requireDecoded(flags.key);
        await agent.adopt({ ...terms, key });
        return undefined;
      } finally {
        key?.fill(0);
      }
    },
  };
}

async function firstStep(name: string, out: FileArgument, flags: EnrolFlags, inputs: Inputs) {
  if (!flags.group || !flags.ca) {
    const hint = "give the pubkey.bin and cacert.bin that anonattest group export wrote";
    throw new Failure("usage", "--out needs --group and --ca", hint);
  }
  const terms = {
    ...(await readTerms(name, flags, inputs)),
    token: readToken(flags, inputs, "malformed"),
  };
  const step = async (agent: Agent): Promise<Written> => {
    const { kind, message } = await agent.beginJoin(terms);
    await writeOutput(out, kind === "hello" ? "joinHello" : "joinRequest", message, inputs);
    if (kind === "request") return { wrote: kind };
    const { fingerprint } = await (await loadDaa()).endorsementKeyOf(message);
    return { wrote: kind, endorsementKey: fingerprint };
  };
  return { group: terms.group, step };
}

/** The state says which scheme the reply is of. */
async function readReply(
  { enrolment }: Agent,
  name: string,
  [kind, file]: ["joinChallenge" | "credential", FileArgument],
  inputs: Inputs,
): Promise<Uint8Array> {
  if (enrolment && enrolment.name !== name) {
    const cause = `--state is for the group ${showText(enrolment.name)}`;
    throw new Failure("usage", cause, "give the name that the first step had");
  }
  if (!enrolment) return new Uint8Array(); // the agent refuses, and says why
  await inputs.useScheme(enrolment.scheme);
  const reply = inputs.read(kind, file, kind === "credential" ? kind : "challenge");
  inputs.requireDecoded(file);
  return reply;
}

async function planOf(name: string, flags: EnrolFlags, inputs: Inputs): Promise<Plan> {
  const { challenge, credential, out } = flags;
  if (credential) {
    const step = async (agent: Agent) => {
      const reply = await readReply(agent, name, ["credential", credential], inputs);
      await agent.finishJoin(reply).finally(() => reply.fill(0));
      return undefined;
    };
    return { step };
  }
  if (challenge) {
    if (!out) throw new Failure("usage", "--challenge needs --out", "name a file for the response");
    const step = async (agent: Agent): Promise<Written> => {
      const reply = await readReply(agent, name, ["joinChallenge", challenge], inputs);
      await checkOutput(out, "joinResponse", inputs);
      await writeOutput(out, "joinResponse", await agent.respond(reply), inputs);
      return { wrote: "response" };
    };
    return { step };
  }
  if (out) return firstStep(name, out, flags, inputs);
  return (flags.key || flags.adopt ? adopting : overHttp)(name, flags, inputs);
}

/** The simulator must know which firmware to start before the agent has met the group. */
async function curveOfGroup(name: string, { client, group }: Plan): Promise<Curve | undefined> {
  if (group) return curveOf(group);
  return (await client?.getGroupKey({ name }, { timeoutSeconds: TIMEOUT_SECONDS }))?.curve;
}

export async function runEnrol(name: string, flags: EnrolFlags, inputs: Inputs): Promise<number> {
  try {
    const plan = await planOf(name, flags, inputs);
    const { client, step } = plan;
    const mayCreate = !(flags.challenge || flags.credential || flags.adopt);
    const isUnpinned = client && !flags.ca && flags.caFingerprint === undefined;
    const curve = flags.flash && (await curveOfGroup(name, plan));
    const session = { client, activity: "enrolling", mayCreate, curve };
    const { isFirstUse, ...data } = await withAgent(flags, session, inputs, async (agent) => {
      const isFirstUse = isUnpinned && agent.enrolment?.status !== "enrolled";
      const written = await step(agent);
      return { ...agent.enrolment, ...written, isFirstUse };
    });
    const facts = [
      ["status", data.status],
      ["group", showText(`${data.name} (${data.scheme})`)],
      ["group id", data.groupId],
      ["curve", data.curve],
      ["CA", data.caFingerprint],
      ["wrote", data.wrote && `a ${data.wrote}, for anonattest member admit`],
      ["endorsement key", data.endorsementKey],
    ] satisfies [string, string | undefined][];
    printReport({ data, facts }, flags.json, reportStreamBeside(flags.out));
    if (isFirstUse) {
      printAside("note", "no --ca was given: compare the CA's fingerprint with the operator's");
    }
    if (flags.key) printAside("note", "whoever has a copy of that key can recognise this device");
    return 0;
  } catch (error) {
    throw restate(error, flags.state, inputs);
  }
}
