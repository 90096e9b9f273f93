/** What each field says of its value. */

import { CURVE_NAMES, toUtf8 } from "@anonattest/api";
import { AnonattestError, type FileReport, maxFileSize } from "@anonattest/sdk/epid";
import { schemeOf } from "../../../files/reading.js";
import { asSentences, formatCount } from "../../../lib/format.js";
import { factsOf } from "../../../lib/problem.js";
import type { Spelt } from "../../../lib/spelt.js";
import { hashName, SCHEME_NAMES } from "../../../lib/vocabulary.js";
import { loadScheme } from "../../../workers/schemes.js";
import { type FileSlot, kindOf, type TextSlot } from "../inputs.js";
import type { GroupFacts, Note } from "../outcome.js";
import { type Identity, identify, type Secret } from "./identify.js";
import { readSlot } from "./reader.js";
import { bytesOf } from "./spelling.js";

const FORMS = { raw: "", hex: "from hex", base64: "from base64", array: "from a C array" };
const LF = 0x0a;

function noteOfFault(fault: unknown): Note {
  const { message, explanation = message, hint } = factsOf(fault);
  return { error: asSentences(explanation, hint) };
}

function noteOfSecret({ name, isSure }: Secret): Note {
  const what = isSure ? `This is ${name}` : `This has the size of ${name}`;
  return { isSecret: true, error: `${what}. Verifying needs no secret, and it is not shown.` };
}

function summaryOf(slot: FileSlot, { report, scheme }: Identity): string {
  const {
    curve,
    version,
    count,
    signed,
    hash,
    split,
    proofCount,
    pseudonym,
    form = "raw",
  } = report;
  const parts = [
    slot === "ca" ? "A CA certificate" : SCHEME_NAMES[scheme],
    curve && CURVE_NAMES[curve],
    slot === "group" && hash && hashName(hash),
    slot === "group" && `id …${report.groupId?.slice(-8)}`,
    version !== undefined && `version ${version}`,
    count !== undefined && formatCount(count, "entry", "entries"),
    signed !== undefined && (signed ? "signed" : "not signed"),
    split && "split key",
    report.kind === "signature" && formatCount(report.size ?? 0, "byte"),
    proofCount && formatCount(proofCount, "SigRL proof"),
    scheme === "daa" && pseudonym && "made under a basename",
    FORMS[form],
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A bare rogue list of one or two keys is named for a secret, which has the same size. */
function asKind(report: FileReport, slot: FileSlot, scheme: Identity["scheme"]): FileReport {
  const isBare = scheme === "daa" && slot === "privRl" && report.secret && !report.problem;
  if (!isBare) return report;
  return { ...report, kind: "privRl", signed: false, count: (report.size ?? 0) / 32 };
}

function mismatchOf({ curve, groupId }: FileReport, group: GroupFacts) {
  if (curve && group.curve && curve !== group.curve) {
    const explanation = `this is on ${CURVE_NAMES[curve]}, but the group is on ${CURVE_NAMES[group.curve]}`;
    return new AnonattestError("file-curve", { explanation });
  }
  const isForeign = groupId && group.groupId && groupId !== group.groupId;
  return isForeign ? new AnonattestError("list-other-group") : undefined;
}

async function noteOfContents(slot: FileSlot, contents: Uint8Array, group: GroupFacts) {
  const identity = await identify(contents, group);
  const { secret } = identity;
  const scheme = slot === "group" ? schemeOf(contents) : (group.scheme ?? identity.scheme);
  const { decodeFile, inspectFile } = await loadScheme(scheme);
  if (scheme === "daa" && (slot === "sigRl" || slot === "groupRl") && !secret) {
    return noteOfFault(new AnonattestError("list-unsupported"));
  }
  try {
    decodeFile(contents, { kind: kindOf(slot) }).fill(0);
  } catch (error) {
    return secret ? noteOfSecret(secret) : noteOfFault(error);
  }
  const found = scheme === identity.scheme ? identity.report : await inspectFile(contents);
  const report = asKind(found, slot, scheme);
  const summary = summaryOf(slot, { ...identity, report, scheme });
  if (secret && report === found) return noteOfSecret(secret);
  if (secret) {
    return { isSecret: true, summary: `${summary}. A secret key has this size too`, report };
  }
  if (report.problem)
    return { ...noteOfFault(report.problem), ...(report.kind === "group" && { scheme }) };
  const fault = mismatchOf(report, group);
  return { summary, scheme, report, ...(fault && noteOfFault(fault)) };
}

export async function noteOfFile(slot: FileSlot, file: File, group: GroupFacts): Promise<Note> {
  let contents: Uint8Array | undefined;
  try {
    contents = await readSlot(slot, file);
    return await noteOfContents(slot, contents, group);
  } catch (error) {
    return noteOfFault(error);
  } finally {
    contents?.fill(0);
  }
}

/** A message may be any bytes, so a size alone does not make it a secret. */
async function sureSecretOf(bytes: Uint8Array, group: GroupFacts): Promise<Secret | undefined> {
  if (bytes.length === 0 || bytes.length > maxFileSize(bytes, { kind: "key" })) return undefined;
  const { secret } = await identify(bytes, group);
  return secret?.isSure ? secret : undefined;
}

export async function noteOfText(slot: TextSlot, value: Spelt, group: GroupFacts): Promise<Note> {
  let bytes: Uint8Array | undefined;
  try {
    // A key may have been pasted in another form than the chosen one.
    const isEncoded = value.form === "hex" || value.form === "base64";
    const typed = isEncoded && (await sureSecretOf(toUtf8(value.text), group));
    if (typed) return noteOfSecret(typed);
    bytes = await bytesOf(slot, value);
    const secret = await sureSecretOf(bytes, group);
    if (secret) return noteOfSecret(secret);
    const ending = bytes.at(-1) === LF ? ", counting a final line end" : "";
    return { summary: formatCount(bytes.length, "byte") + ending };
  } catch (error) {
    return noteOfFault(error);
  } finally {
    bytes?.fill(0);
  }
}
