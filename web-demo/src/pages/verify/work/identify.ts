/** Naming a file of either scheme, and telling whether it is a secret. */

import type { SchemeName } from "@anonattest/api";
import type { FileReport } from "@anonattest/sdk/epid";
import { hasHeader, isListBySizeAlone } from "../../../files/reports.js";
import { loadScheme } from "../../../workers/schemes.js";
import type { GroupFacts } from "../outcome.js";

const MARK_WINDOW_BYTES = 4096;
/** Secrets that the SDK does not read. */
const MARKS = [
  [/"anonattest-agent"/, "an agent's state"],
  [/"anonattest-tpm-key"/, "a TPM's key file"],
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----/, "a private key"],
] as const;
/** From this size, few messages happen to begin with what may be a group id. */
const TELLING_KEY_BYTES = 144;

export interface Secret {
  name: string;
  /** False if only its size says so: a digest has the size of a key. */
  isSure: boolean;
}

export interface Identity {
  report: FileReport;
  /** Whose reader made the report. */
  scheme: SchemeName;
  secret: Secret | undefined;
}

function secretOf(contents: Uint8Array, reports: FileReport[], group: GroupFacts) {
  const start = new TextDecoder().decode(contents.subarray(0, MARK_WINDOW_BYTES));
  const marked = MARKS.find(([mark]) => mark.test(start));
  if (marked) return { name: marked[1], isSure: true };
  const report = reports.find(({ secret }) => secret);
  if (!report) return undefined;
  const { name, kind, scheme, groupId, hash, size = 0 } = report;
  const isTelling = size >= TELLING_KEY_BYTES && (scheme === "daa" || hash !== undefined);
  const isOfGroup = groupId !== undefined && groupId === group.groupId;
  return {
    name,
    isSure: hasHeader(report) || isTelling || isOfGroup || kind === "keyRevocationRequest",
  };
}

async function inspectAs(scheme: SchemeName, contents: Uint8Array) {
  const { inspectFile } = await loadScheme(scheme);
  return { scheme, report: await inspectFile(contents, { showFields: true }) };
}

/** The group's scheme is asked first. */
export async function identify(contents: Uint8Array, group: GroupFacts): Promise<Identity> {
  const own = await inspectAs(group.scheme ?? "epid", contents);
  const { kind, problem } = own.report;
  // A sound file of EPID is no secret of ECC-DAA's, whose code is then not loaded.
  const isSettled = !problem && (own.scheme === "epid" || kind !== "signature");
  const other = isSettled ? own : await inspectAs(own.scheme === "daa" ? "epid" : "daa", contents);
  // A bare rogue list says nothing beside a group of EPID.
  const isVague = other.scheme === "daa" && isListBySizeAlone(other.report);
  const isOther = problem && !other.report.problem && !(isVague && group.scheme === "epid");
  const secret = secretOf(contents, [own.report, other.report], group);
  return { ...(isOther ? other : own), secret };
}
