/** From the form to something that the authority will accept. */

import { API_LIMITS, type Group, type GroupKey, toHex } from "@anonattest/api";
import { decodeOneOf } from "../../../files/index.js";
import { Problem } from "../../../lib/problem.js";
import { asHex, type Spelt } from "../../../lib/spelt.js";
import { type Target, wipe } from "../target.js";
import { check } from "./checker.js";
import type { EvidenceForm, EvidenceKind } from "./form.js";

interface Reading {
  form: EvidenceForm;
  group: GroupKey;
  groups: readonly Group[];
  signal: AbortSignal;
}

const REQUESTS = [
  "keyRevocationRequest",
  "signatureRevocationRequest",
  "groupRevocationRequest",
] as const;

const BARE_DAA_KEY_BYTES = { fp256bn: 32, "bls12-381": 44 };

/** A body holds it in base64, beside a reason and a signature. */
const MOST_MESSAGE_BYTES = API_LIMITS.largeBody / 2;

const decode = (reading: Reading, field: string, value: Spelt) =>
  check(reading, field, (worker) => worker.readSpelt(value, field, MOST_MESSAGE_BYTES));

function required(file: File | undefined, what: string): File {
  if (file) return file;
  throw new Problem(`The ${what} is missing`, "Drop, choose or paste it");
}

/** `complete` checks a target that holds secrets, which are wiped if it fails. */
async function checked(target: Target, complete: () => Promise<void>): Promise<Target> {
  try {
    await complete();
    return target;
  } catch (error) {
    wipe(target);
    throw error;
  }
}

function fromRequest(reading: Reading, request: Uint8Array): Promise<Target> {
  const target: Target = { by: "request", request, list: "privRl", additions: [] };
  return checked(target, async () => {
    const { list, counts } = await check(reading, "Request", (w) => w.surveyRequest(request));
    if (!list) throw new Problem("The request has no records", "Ask its sender for another");
    target.list = list;
    for (const [id, added] of counts) {
      const group = reading.groups.find((group) => group.id === id);
      const hint = "Send the request to that group’s issuer";
      if (!group) throw new Problem(`No group here has the id ${id}`, hint);
      target.additions.push({ group, added });
    }
  });
}

async function fromKey(reading: Reading): Promise<Target> {
  const { form, group, signal } = reading;
  const file = required(form.file, "key");
  const { kind, bytes: key } = await decodeOneOf(file, ["key", REQUESTS[0]], group.scheme, signal);
  if (kind !== "key") return fromRequest(reading, key);
  const target: Target = { by: "key", key };
  return checked(target, async () => {
    if (group.scheme === "daa" && key.length === BARE_DAA_KEY_BYTES[group.curve]) {
      const credential = required(form.credential, "credential of this bare key");
      target.credential = (await decodeOneOf(credential, ["credential"], "daa", signal)).bytes;
    }
    await check(reading, `“${file.name}”`, (w) => w.checkKey(group, key, target.credential));
  });
}

async function fromSignature(reading: Reading, by: "signature" | "pseudonym"): Promise<Target> {
  const { form, group, signal } = reading;
  const file = required(form.file, "signature");
  const kinds = ["signature", ...(by === "signature" ? [REQUESTS[1]] : [])] as const;
  const { kind, bytes: signature } = await decodeOneOf(file, kinds, group.scheme, signal);
  if (kind !== "signature") return fromRequest(reading, signature);
  if (form.message.form === "file") required(form.message.file, "message");
  const hasNonce = !form.raw && form.nonce.trim() !== "";
  const evidence = {
    signature,
    message: await decode(reading, "Message", form.message),
    nonce: hasNonce ? await decode(reading, "Nonce", asHex(form.nonce)) : undefined,
    raw: form.raw || undefined,
  };
  await check(reading, `“${file.name}”`, (w) => w.checkSignature(group, by, evidence));
  return { by, ...evidence };
}

async function fromPseudonym(reading: Reading): Promise<Target> {
  const { form, group } = reading;
  if (form.pseudonymFrom === "signature") return fromSignature(reading, "pseudonym");
  // As copied from the output of verify, with its label or its quotes.
  const text = form.pseudonym.replace(/^\s*"?pseudonym"?\s*[:=]?|["']/gi, "");
  const pseudonym = await decode(reading, "Pseudonym", asHex(text));
  await check(reading, "Pseudonym", (worker) => worker.checkPseudonym(group, pseudonym));
  return { by: "pseudonym", pseudonym: toHex(pseudonym) };
}

export async function readEvidence(kind: EvidenceKind, reading: Reading): Promise<Target> {
  if (kind === "key") return fromKey(reading);
  if (kind === "signature") return fromSignature(reading, kind);
  if (kind === "pseudonym") return fromPseudonym(reading);
  const file = required(reading.form.file, "request");
  return fromRequest(reading, (await decodeOneOf(file, REQUESTS, "epid", reading.signal)).bytes);
}
