import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { type BytesOrText, checkOptions, toFlag } from "../inputs.js";
import type { Reason } from "../results.js";
import type { WithWorkspace } from "../runtime/load.js";
import type { Workspace } from "../runtime/workspace.js";
import { type Decoded, decodeAnyForm, type FileForm } from "./decode.js";
import type { FileFacts } from "./facts.js";
import { curveInHeader, hasKnownVersion, knownCurveOf } from "./header.js";
import { type FileKind, type FileScheme, KINDS, SCHEME_NAMES, type Scheme } from "./kinds.js";
import { likeliest, matchesOf } from "./layouts.js";
import { Evidence, type Match } from "./match.js";
import { hintForScheme, namesOfMatches } from "./mismatch.js";

export interface InspectOptions {
  /** Puts the secrets in the report, as strings, which cannot be wiped. */
  showSecrets?: boolean | undefined;
  /** Puts the `fields` and `proofs` of a signature in the report. */
  showFields?: boolean | undefined;
}

/** What a file is. It is plain data, and survives JSON unchanged. */
export interface FileReport extends FileFacts {
  kind: FileKind | "unknown";
  /** Other kinds that the same bytes are. A bare, empty PrivRL is also a SigRL. */
  alternatives?: FileKind[];
  scheme?: FileScheme;
  /** Absent where a file serves both curves: a CA certificate, or a bare 32-byte secret. */
  curve?: Curve;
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

/** @internal A file of the reader's own scheme. */
export interface Examination<Core> {
  readonly workspace: Workspace<Core>;
  readonly bytes: Uint8Array;
  readonly match: Match;
  readonly showSecrets: boolean;
  readonly showFields: boolean;
}

/** @internal */
export interface Inspector<Core> {
  readonly scheme: Scheme;
  readonly withWorkspace: WithWorkspace<Core>;
  /** Adds to the report as it goes, and throws an `AnonattestError` where the file is not sound. */
  examine(report: FileReport, file: Examination<Core>): void | Promise<void>;
}

const UNKNOWN = { kind: "unknown", name: "an unknown file" } as const;

function problemOf(error: unknown): NonNullable<FileReport["problem"]> {
  if (!(error instanceof AnonattestError) || error.code === "refused") throw error;
  return { reason: error.reason, explanation: error.explanation, hint: error.hint };
}

/** @internal A header names a file's kind whatever follows it, so the rest is checked here. */
export function checkHeader({ workspace, bytes, match }: Examination<unknown>): void {
  if (workspace.curve === "fp256bn") return;
  if (!hasKnownVersion(bytes)) throw new AnonattestError("format-version");
  if (match.evidence === Evidence.structure) return;
  throw new AnonattestError("file-size", {
    explanation: `this begins as ${namesOfMatches([match], match.scheme as Scheme)}, but its size does not fit`,
    hint: "check that it is complete, and that nothing was added",
  });
}

async function report<Core>(
  { scheme: own, withWorkspace, examine }: Inspector<Core>,
  { form, bytes }: Decoded,
  shown: Pick<Examination<Core>, "showSecrets" | "showFields">,
): Promise<FileReport> {
  const size = bytes.length;
  const matches = matchesOf(bytes, own);
  const [match, ...others] = likeliest(matches);
  if (!match) {
    const explanation = size
      ? `no ${SCHEME_NAMES[own]} file has these ${size} bytes`
      : "the file is empty";
    const hint = "check that it is the right file, and complete";
    return { ...UNKNOWN, form, size, problem: { reason: "file-size", explanation, hint } };
  }

  const { kind, scheme, signed } = match;
  const found: FileReport = { kind, scheme, name: namesOfMatches(matches, own), form, size };
  const curve = curveInHeader(bytes);
  const servesBoth = curve === "fp256bn" && (kind === "ca" || kind === "secret");
  if (scheme in SCHEME_NAMES && !servesBoth && knownCurveOf(bytes)) found.curve = curve;
  if (others.length > 0) found.alternatives = others.map((other) => other.kind);
  if (scheme !== own) {
    const explanation = `this is ${found.name}`;
    return {
      ...found,
      problem: { reason: "file-header", explanation, hint: hintForScheme(scheme, own) },
    };
  }
  if (others.length === 0) found.purpose = (match.described ?? KINDS[kind]).purpose;
  if (signed !== undefined) found.signed = signed;
  try {
    await withWorkspace({ curve }, (workspace) =>
      examine(found, { workspace, bytes, match, ...shown }),
    );
  } catch (error) {
    found.problem = problemOf(error);
  }
  return found;
}

/** @internal `inspectFile`, for a reader of one scheme. */
export async function inspectFileOf<Core>(
  inspector: Inspector<Core>,
  file: BytesOrText,
  options: InspectOptions,
): Promise<FileReport> {
  checkOptions(options, "inspectFile", ["showSecrets", "showFields"]);
  const showSecrets = toFlag(options.showSecrets, "showSecrets");
  const showFields = toFlag(options.showFields, "showFields");
  let decoded: Decoded;
  try {
    decoded = decodeAnyForm(file, inspector.scheme);
  } catch (error) {
    return { ...UNKNOWN, problem: problemOf(error) };
  }
  try {
    return await report(inspector, decoded, { showSecrets, showFields });
  } finally {
    decoded.bytes.fill(0);
  }
}
