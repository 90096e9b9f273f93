/** Checks evidence as the authority will, so that what is not this group's never leaves the browser. */

import { faultOfPseudonym, type GroupKey, type ListKind, type Snapshot } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { readSpelt } from "../../../files/reading.js";
import { Problem } from "../../../lib/problem.js";
import { loadDaa, loadScheme, openVerifier } from "../../../workers/schemes.js";
import { serve } from "../../../workers/serve.js";
import type { SignedEvidence } from "../target.js";

const filesOf = ({ publicKey, ca }: GroupKey) => ({ group: publicKey, ca });

/** A DAA list takes any 32 bytes, so such a key must load as a member's. */
async function checkKey(group: GroupKey, key: Uint8Array, credential?: Uint8Array): Promise<void> {
  try {
    if (group.scheme === "epid") {
      (await epid.createRevocationList({ kind: "privRl", ...filesOf(group) })).add({ key });
    } else {
      (await (await loadDaa()).createMember({ ...filesOf(group), key, credential })).wipe();
    }
  } finally {
    key.fill(0);
    credential?.fill(0);
  }
}

/** A SigRL takes a signature under any base. A pseudonym counts only under the group's basename. */
async function checkSignature(
  group: GroupKey,
  by: "signature" | "pseudonym",
  { raw, ...signed }: SignedEvidence,
): Promise<void> {
  const files = { ...filesOf(group), basename: by === "pseudonym" ? group.basename : undefined };
  const verifier = await openVerifier(group.scheme, { ...files, raw });
  const { status, reason, explanation } = verifier.verify(signed);
  if (status === "valid") return;
  if (reason === "file-curve") throw new epid.AnonattestError(reason, { explanation });
  const inputs = group.scheme === "daa" ? "message and the nonce are" : "message is";
  const base = files.basename ? " under its basename" : "";
  throw new Problem(
    `The signature does not verify: ${explanation}`,
    `Check that the ${inputs} exact, and that a member of ${group.name} signed${base}`,
  );
}

async function checkPseudonym(group: GroupKey, pseudonym: Uint8Array): Promise<void> {
  const fault = faultOfPseudonym(group, 2 * pseudonym.length);
  if (fault) {
    throw new Problem(
      fault,
      "Give it as a verdict shows it. A token’s subject is not one: look for that under Attestations",
    );
  }
  if (await (await loadScheme(group.scheme)).isPseudonym(pseudonym)) return;
  throw new Problem("This is no pseudonym, since it is not a point on the curve", "Copy it again");
}

/** The list that a request is for, and how many records it has for each group id. */
function surveyRequest(request: Uint8Array) {
  const records = epid.readRevocationRequest(request);
  const counts = new Map<string, number>();
  for (const { groupId } of records) counts.set(groupId, (counts.get(groupId) ?? 0) + 1);
  request.fill(0);
  return { list: records[0]?.list, counts };
}

/** An issuer's list must also be newer. The other two are merged, or passed over with a warning. */
async function checkList(group: Snapshot, kind: ListKind, file: Uint8Array): Promise<void> {
  const { createVerifier } = await loadScheme(group.scheme);
  const current = kind === "privRl" || kind === "sigRl" ? group[kind] : undefined;
  const files = { ...filesOf(group), basename: group.basename, [kind]: current ?? file };
  const verifier = await createVerifier(files);
  if (current) verifier.update({ [kind]: file });
}

const worker = {
  checkList,
  readSpelt,
  checkKey,
  checkSignature,
  checkPseudonym,
  surveyRequest,
};

export type EvidenceWorker = typeof worker;
serve(worker);
