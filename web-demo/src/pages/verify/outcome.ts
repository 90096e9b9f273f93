/** What the worker answers. */

import type { Curve, SchemeName, VerdictStatus } from "@anonattest/api";
import type { FileReport, ListKind, Reason, Verdict } from "@anonattest/sdk/epid";
import type { Slot } from "./inputs.js";

/** A file that did not load, so that no signature was looked at. */
export interface Failure {
  status: VerdictStatus;
  reason: Reason;
  explanation: string;
  hint: string;
  slot: Slot | undefined;
}

/** What the verifier was given. */
export interface Setup {
  scheme: SchemeName | undefined;
  hasCa: boolean;
  hasBasename: boolean;
  lists: ListKind[];
  listsFirst: boolean;
}

export interface Outcome {
  setup: Setup;
  failure?: Failure;
  /** One for each signature, unless there is a `failure`. */
  verdicts: Verdict[];
  /** Only of two signatures. */
  linked?: boolean;
}

export type Stage = "reading" | "loading" | "verifying" | "explaining";

/** What a field's value turned out to be. */
export interface Note {
  summary?: string | undefined;
  /** Why it cannot be used. */
  error?: string | undefined;
  /** The value must not be shown. */
  isSecret?: boolean;
  scheme?: SchemeName;
  report?: FileReport;
}

/** What the group key says of every other file. */
export interface GroupFacts {
  scheme?: SchemeName | undefined;
  curve?: Curve | undefined;
  groupId?: string | undefined;
}

/** One of several files that were given at once. */
export interface Candidate {
  file: File;
  /** The fields that it may belong in, the likeliest first. */
  slots: Slot[];
  /** Why it cannot find its field by itself. */
  doubt?: string;
  isUnknown?: boolean;
}
