import { type EpidWorkspace, withWorkspace } from "../epid/core.js";
import { AnonattestError } from "../errors.js";
import { type BytesOrText, checkOptions, toFlag } from "../inputs.js";
import type { Reason } from "../results.js";
import { type Decoded, decodeAnyForm, type FileForm } from "./decode.js";
import { type FileFacts, READERS } from "./facts.js";
import { type FileKind, type FileScheme, KINDS } from "./kinds.js";
import { likeliest, matchesOf } from "./layouts.js";
import { FOREIGN_HINT, namesOfMatches } from "./mismatch.js";
import { SECRET_KINDS, secretsOf } from "./secrets.js";

export interface InspectOptions {
  /** Puts the secrets in the report, as strings, which cannot be wiped. */
  showSecrets?: boolean | undefined;
}

/** What a file is. It is plain data, and survives JSON unchanged. */
export interface FileReport extends FileFacts {
  kind: FileKind | "unknown";
  /** Other kinds that the same bytes are. A bare, empty PrivRL is also a SigRL. */
  alternatives?: FileKind[];
  scheme?: FileScheme;
  /** Such as "a SigRL", for people. */
  name: string;
  /** What such a file is for, for people. */
  purpose?: string;
  form?: FileForm;
  /** In bytes, once decoded. */
  size?: number;
  /** Whether it carries a CA's signature. That signature is not checked. */
  signed?: boolean;
  /** Whether this kind of file must be kept secret. */
  secret?: boolean;
  /** Present only with `showSecrets`. In hex. */
  secrets?: Record<string, string>;
  /** Why the file cannot be used. Its absence does not mean that a key or signature is valid. */
  problem?: { reason: Reason; explanation: string; hint: string };
}

const UNKNOWN = { kind: "unknown", name: "an unknown file" } as const;

function problemOf(error: unknown): NonNullable<FileReport["problem"]> {
  if (!(error instanceof AnonattestError) || error.code === "refused") throw error;
  return { reason: error.reason, explanation: error.explanation, hint: error.hint };
}

function report(
  workspace: EpidWorkspace,
  { form, bytes }: Decoded,
  showSecrets: boolean,
): FileReport {
  const size = bytes.length;
  const matches = matchesOf(bytes);
  const [match, ...others] = likeliest(matches);
  if (!match) {
    const explanation = size ? `no EPID 2.0 file has these ${size} bytes` : "the file is empty";
    const hint = "check that it is the right file, and complete";
    return { ...UNKNOWN, form, size, problem: { reason: "file-size", explanation, hint } };
  }

  const { kind, scheme, signed } = match;
  const found: FileReport = { kind, scheme, name: namesOfMatches(matches), form, size };
  if (others.length > 0) found.alternatives = others.map((other) => other.kind);
  if (scheme !== "epid2") {
    const explanation = `this is ${found.name}`;
    return { ...found, problem: { reason: "file-header", explanation, hint: FOREIGN_HINT } };
  }
  if (others.length === 0) found.purpose = KINDS[kind].purpose;
  if (signed !== undefined) found.signed = signed;
  found.secret = SECRET_KINDS.includes(kind);
  try {
    workspace.call([], (core) => READERS[kind]?.(found, { workspace, core, bytes, match }));
    if (found.secret && showSecrets) found.secrets = secretsOf(bytes, match);
  } catch (error) {
    found.problem = problemOf(error);
  }
  return found;
}

/**
 * Names and explains a file in any form that `decodeFile` takes. Any bytes give a report.
 *
 * @example
 * const { kind, version, count, problem } = await inspectFile(upload);
 */
export async function inspectFile(
  file: BytesOrText,
  options: InspectOptions = {},
): Promise<FileReport> {
  checkOptions(options, "inspectFile", ["showSecrets"]);
  const showSecrets = toFlag(options.showSecrets, "showSecrets");
  let decoded: Decoded;
  try {
    decoded = decodeAnyForm(file);
  } catch (error) {
    return { ...UNKNOWN, problem: problemOf(error) };
  }
  try {
    return await withWorkspace({}, (workspace) => report(workspace, decoded, showSecrets));
  } finally {
    decoded.bytes.fill(0);
  }
}
