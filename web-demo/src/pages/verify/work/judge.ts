/** Verifies or links as the command line does: it reads the inputs in the same order. */

import type { SchemeName } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import { schemeOf } from "../../../files/reading.js";
import { Problem, plainHint } from "../../../lib/problem.js";
import { LIST_KINDS } from "../../../lib/vocabulary.js";
import { openVerifier, type Settings, type Signed } from "../../../workers/schemes.js";
import {
  type FileSlot,
  type Inputs,
  isFilled,
  LABELS,
  missingOf,
  nonceConflict,
} from "../inputs.js";
import type { Outcome, Setup, Stage } from "../outcome.js";
import { withNearMiss } from "./near-misses.js";
import { Reader, readSlot } from "./reader.js";
import { bytesOf } from "./spelling.js";

const SIGNED_SLOTS = [
  ["signature", "message", "nonce"],
  ["otherSignature", "otherMessage", "otherNonce"],
] as const;

const signedSlotsOf = ({ isLinking }: Inputs) => SIGNED_SLOTS.slice(0, isLinking ? 2 : 1);
const hasNonce = (inputs: Inputs) =>
  signedSlotsOf(inputs).some(([, , nonce]) => isFilled(inputs[nonce]));

function refuseMisuse(inputs: Inputs, scheme: SchemeName): void {
  const conflict = hasNonce(inputs) && nonceConflict(scheme, inputs.raw);
  if (conflict) throw new Problem("the nonce would not be checked", conflict);
  if (scheme === "daa" && inputs.listsFirst) {
    throw new Problem("ECC-DAA always checks the signature first", "turn “Lists first” off");
  }
}

async function readAll(inputs: Inputs, reader: Reader, setup: Setup) {
  const contents = await readSlot("group", inputs.group as File);
  const scheme = schemeOf(contents, hasNonce(inputs) ? "daa" : "epid");
  setup.scheme = scheme;
  refuseMisuse(inputs, scheme);
  const read = async (slot: FileSlot) =>
    inputs[slot] && reader.decode(slot, await readSlot(slot, inputs[slot]), scheme);
  const spelt = (slot: "basename" | "nonce" | "otherNonce") =>
    isFilled(inputs[slot]) ? bytesOf(slot, inputs[slot]) : undefined;

  const settings: Settings = {
    group: await reader.decode("group", contents, scheme),
    ca: await read("ca"),
    basename: await spelt("basename"),
    raw: inputs.raw,
    listsFirst: inputs.listsFirst,
  };
  // To ECC-DAA, an empty basename is none.
  if (scheme === "daa" && settings.basename?.length === 0) setup.hasBasename = false;
  for (const kind of ["privRl", "sigRl", "groupRl", "verifierRl"] as const) {
    settings[kind] = await read(kind);
  }
  const signed: Signed[] = [];
  for (const [signature, message, nonce] of signedSlotsOf(inputs)) {
    signed.push({
      signature: (await read(signature)) as Uint8Array,
      message: await bytesOf(message, inputs[message]),
      nonce: (await spelt(nonce)) ?? signed[0]?.nonce,
    });
  }
  return { scheme, settings, signed: signed as [Signed, Signed?] };
}

async function verifyAll(inputs: Inputs, reader: Reader, setup: Setup, onStage: OnStage) {
  const { scheme, settings, signed } = await readAll(inputs, reader, setup);
  onStage("loading");
  const verifier = await openVerifier(scheme, settings);
  onStage("verifying");
  const [first, second] = signed;
  const result = second ? verifier.link(first, second) : { verdicts: [verifier.verify(first)] };
  onStage("explaining");
  const verdicts: Verdict[] = [];
  for (const [index, verdict] of result.verdicts.entries()) {
    const fault = reader.faults.get(index === 0 ? "signature" : "otherSignature");
    if (fault && verdict.status === "malformed") {
      const { reason, explanation, hint } = fault;
      verdicts.push({ ...verdict, reason, explanation, hint: plainHint(hint) });
    } else {
      const given = { ...settings, ...(signed[index] as Signed) };
      verdicts.push(await withNearMiss(scheme, given, verdict));
    }
  }
  return { ...result, verdicts };
}

type OnStage = (stage: Stage) => void;

/** It throws where the command line gives no status: for wrong usage, or an unreadable file. */
export async function judge(inputs: Inputs, onStage: OnStage = () => {}): Promise<Outcome> {
  const missing = missingOf(inputs).map((slot) => `“${LABELS[slot]}”`);
  if (missing.length > 0) {
    const names = new Intl.ListFormat("en-GB").format(missing);
    throw new Problem(`no file was given for ${names}`, "drop, choose or paste what is missing");
  }
  const setup: Setup = {
    scheme: undefined,
    hasCa: Boolean(inputs.ca),
    hasBasename: isFilled(inputs.basename),
    lists: LIST_KINDS.filter((kind) => inputs[kind]),
    listsFirst: inputs.listsFirst,
  };
  const reader = new Reader();
  try {
    return { setup, ...(await verifyAll(inputs, reader, setup, onStage)) };
  } catch (error) {
    return { setup, failure: reader.failureOf(error), verdicts: [] };
  } finally {
    reader.wipe();
  }
}
