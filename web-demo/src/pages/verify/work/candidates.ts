/** Which fields each of several files may belong in, by its contents alone. */

import { LIMITS, maxFileSize } from "@anonattest/sdk/epid";
import { readExact, startOf } from "../../../files/reading.js";
import { isListBySizeAlone } from "../../../files/reports.js";
import { asSentence } from "../../../lib/format.js";
import { factsOf } from "../../../lib/problem.js";
import { LABELS, type Slot } from "../inputs.js";
import type { Candidate, GroupFacts } from "../outcome.js";
import { type Identity, identify } from "./identify.js";

const ANY_BYTES: Slot[] = ["message", "otherMessage", "basename"];

function candidateOf(file: File, { report, scheme, secret }: Identity): Candidate {
  const { kind, alternatives = [], name, problem, size = 0 } = report;
  const doubting = (doubt: string, slots: Slot[]) => ({ file, slots, doubt });
  if (secret?.isSure) {
    return doubting(`This is ${secret.name}. Verifying needs no secret, so it was left out.`, []);
  }
  const bareList: Slot[] = scheme === "daa" && size % 32 === 0 ? ["privRl"] : [];
  if (secret) {
    const doubt = `It has the size of ${secret.name}. Verifying needs no secret: use it only if it is something else.`;
    return doubting(doubt, [...ANY_BYTES, ...bareList]);
  }
  const slots = [kind, ...alternatives].filter((one): one is typeof one & Slot => one in LABELS);
  if (file.size === 0) return doubting("It is empty.", [...ANY_BYTES, ...slots]);
  if (kind === "unknown") {
    const doubt = "It is no key, list or signature, unless it is damaged.";
    return { ...doubting(doubt, ANY_BYTES), isUnknown: true };
  }
  if (slots.length === 0) {
    return doubting(`It looks like ${name}, which verifying does not use.`, ANY_BYTES);
  }
  if (problem) {
    const doubt = `It looks like ${name}, but cannot be used as one: ${problem.explanation}.`;
    return doubting(doubt, [...slots, ...ANY_BYTES]);
  }
  if (slots.length > 1) return doubting(`It is ${name}: its bytes do not say which.`, slots);
  if (isListBySizeAlone(report)) {
    return doubting("Only its size suggests a bare PrivRL.", [...slots, ...ANY_BYTES]);
  }
  return { file, slots };
}

async function examine(file: File, group: GroupFacts) {
  let contents: Uint8Array | undefined;
  try {
    const limit = maxFileSize(await startOf(file));
    const doubt = "It is larger than any key, list or signature.";
    if (file.size > limit) return { candidate: { file, slots: ANY_BYTES, doubt } };
    contents = await readExact(file, "file", limit);
    const identity = await identify(contents, group);
    return { identity, candidate: candidateOf(file, identity) };
  } catch (error) {
    return { candidate: { file, slots: [], doubt: asSentence(factsOf(error).message) } };
  } finally {
    contents?.fill(0);
  }
}

/** A group key among the files takes the place of `current`. */
export async function candidatesOf(files: File[], current: GroupFacts): Promise<Candidate[]> {
  let group = current;
  for (const file of files) {
    if (file.size > LIMITS.other) continue;
    const { identity } = await examine(file, {});
    if (identity?.report.kind !== "group" || identity.report.problem) continue;
    const { curve, groupId } = identity.report;
    group = { scheme: identity.scheme, curve, groupId };
  }
  const candidates: Candidate[] = [];
  for (const file of files) candidates.push((await examine(file, group)).candidate);
  return candidates;
}
