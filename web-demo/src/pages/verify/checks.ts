/** Each check's outcome, from what the SDK reported and the order in which its verifiers work. */

import type { ListKind, Reason, Verdict } from "@anonattest/sdk/epid";
import { asSentence, formatCount, formatNumber } from "../../lib/format.js";
import { LIST_KINDS, LISTS } from "../../lib/vocabulary.js";
import type { Failure, Setup } from "./outcome.js";

export type State = "passed" | "failed" | "not reached" | "not given" | "not applicable";
type Step = "files" | "ca" | "encoding" | "basename" | "proof" | "pairing" | ListKind;

export interface Check {
  step: Step;
  name: string;
  state: State;
  detail: string;
}

/** The entries of each list, where they are known. */
export type Counts = { [Kind in ListKind]?: number | undefined };

const STEPS: Record<Step, { name: string; passed: string; absent?: string }> = {
  files: { name: "Files", passed: "The group key and any lists are sound, and belong together." },
  ca: {
    name: "CA",
    passed: "It signed the group key, and any lists of the issuer's.",
    absent: "Nothing shows who made the group key or the lists.",
  },
  encoding: {
    name: "Encoding",
    passed: "Its size fits, and its main points and scalars are in range.",
  },
  basename: {
    name: "Basename",
    passed: "The signature was made under this basename.",
    absent: "No pseudonym was asked for.",
  },
  proof: { name: "Proof", passed: "The signer holds a key, and signed exactly this message." },
  pairing: { name: "Pairing", passed: "This group's issuer certified that key." },
  groupRl: {
    name: "GroupRL",
    passed: "The group is not listed.",
    absent: "A revoked group would pass.",
  },
  privRl: { name: "PrivRL", passed: "The key is not listed.", absent: "A leaked key would pass." },
  sigRl: {
    name: "SigRL",
    passed: "The signer made none of the listed signatures.",
    absent: "A device that was revoked by a signature would pass.",
  },
  verifierRl: {
    name: "VerifierRL",
    passed: "The pseudonym is not listed.",
    absent: "A revoked pseudonym would pass.",
  },
};

/** EPID checks the key, the credential and the message in one equation. */
const EPID_PROOF = {
  name: "Proof and pairing",
  passed: "A key that this group's issuer certified signed exactly this message.",
};

const FAILED_STEPS: Partial<Record<Reason, Step>> = {
  "basename-mismatch": "basename",
  "challenge-mismatch": "proof",
  "credential-mismatch": "pairing",
  "group-listed": "groupRl",
  "key-listed": "privRl",
  "sig-rl-version": "sigRl",
  "sig-rl-count": "sigRl",
  "proof-failed": "sigRl",
  "pseudonym-listed": "verifierRl",
};
const CA_REASONS: readonly Reason[] = ["ca-signature", "ca-certificate", "file-unsigned"];
const LIST_ORDER = ["groupRl", "privRl", "sigRl", "verifierRl"] as const;

const isList = (step: Step): step is ListKind => step in LISTS;

function orderOf({ scheme, listsFirst }: Setup): Step[] {
  const start = ["files", "ca", "encoding"] as const;
  // ECC-DAA's proof covers the basename, so a wrong one fails there.
  if (scheme === "daa") return [...start, "proof", "basename", "pairing", ...LIST_ORDER];
  if (listsFirst) return [...start, "basename", ...LIST_ORDER, "proof"];
  return [...start, "basename", "proof", ...LIST_ORDER];
}

function failedStepOf(result: Verdict | Failure): Step | undefined {
  if ("slot" in result) return CA_REASONS.includes(result.reason) ? "ca" : "files";
  return result.status === "valid" ? undefined : (FAILED_STEPS[result.reason] ?? "encoding");
}

function whyInapplicable(step: Step, { scheme, hasBasename }: Setup): string | undefined {
  if (scheme === "daa" && (step === "sigRl" || step === "groupRl"))
    return "ECC-DAA has no such list.";
  return step === "verifierRl" && !hasBasename ? "It applies only under a basename." : undefined;
}

function isGiven(step: Step, { hasCa, hasBasename, lists }: Setup): boolean {
  if (isList(step)) return lists.includes(step);
  return step === "ca" ? hasCa : step !== "basename" || hasBasename;
}

function describeList(kind: ListKind, verdict: Verdict, count: number | undefined): string {
  const isBare = verdict.bareLists?.includes(kind);
  const edition = isBare ? "A bare list, unsigned" : `Version ${verdict.checkedLists[kind]}`;
  return count === undefined
    ? `${edition}.`
    : `${edition}, ${formatCount(count, "entry", "entries")}.`;
}

function describeEntry({ entry, reason }: Verdict): string {
  if (entry === undefined) return "";
  const place = `entry ${formatNumber(entry + 1)} (index ${entry})`;
  return reason === "proof-failed" ? `The proof for ${place} fails.` : `It matches ${place}.`;
}

export function checksOf(setup: Setup, result: Verdict | Failure, counts: Counts = {}): Check[] {
  const order = orderOf(setup);
  const failed = failedStepOf(result);
  const verdict = "slot" in result ? undefined : result;

  function hasRun(step: Step): boolean {
    if (!verdict) return false;
    if (isList(step)) return step in verdict.checkedLists;
    if (step === "ca") return verdict.authenticated;
    return !failed || order.indexOf(step) < order.indexOf(failed);
  }

  return order.map((step) => {
    const words = step === "proof" && setup.scheme !== "daa" ? EPID_PROOF : STEPS[step];
    const check = (state: State, ...sentences: (string | false | undefined)[]) => {
      return { step, name: words.name, state, detail: sentences.filter(Boolean).join(" ") };
    };
    const list = verdict && isList(step) && describeList(step, verdict, counts[step]);
    if (step === failed) {
      return check(
        "failed",
        list,
        (verdict && describeEntry(verdict)) || asSentence(result.explanation),
      );
    }
    const inapplicable = whyInapplicable(step, setup);
    if (inapplicable) return check("not applicable", inapplicable);
    if (!isGiven(step, setup)) return check("not given", STEPS[step].absent);
    if (hasRun(step)) return check("passed", list, words.passed);
    const isLoading = step === "files" || step === "ca";
    const isInProof = step === "basename" && setup.scheme === "daa" && failed === "proof";
    return check(
      "not reached",
      isLoading && "Loading stopped before every file was checked.",
      isInProof && "The proof covers the basename, so a wrong one fails there.",
    );
  });
}

/** What a verdict does not show, though a reader might think so. */
export function caveatsOf(setup: Setup, verdict: Verdict): string[] {
  if (verdict.status !== "valid") {
    const isEarly =
      setup.listsFirst &&
      Object.keys(verdict.checkedLists).length > 0 &&
      verdict.status !== "invalid";
    return isEarly
      ? ["The lists came first, so the signature itself was not checked. It may be a forgery."]
      : [];
  }
  const unchecked = LIST_KINDS.filter(
    (kind) => !whyInapplicable(kind, setup) && !(kind in verdict.checkedLists),
  );
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    unchecked.map((kind) => LISTS[kind].name),
  );
  const hasNoList = Object.keys(verdict.checkedLists).length === 0;
  return [
    !verdict.authenticated &&
      "Nothing was authenticated. Without a CA certificate, anyone may have made this group.",
    unchecked.length > 0 &&
      `No ${hasNoList ? "revocation list" : names} was checked, so the signer may be revoked.`,
  ].filter((caveat) => caveat !== false);
}
