/** The answer in a title and a few sentences. */

import type { VerdictStatus } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import { asSentence } from "../../lib/format.js";
import { type Tone, VERDICTS } from "../../lib/vocabulary.js";
import { LABELS } from "./inputs.js";
import type { Failure, Outcome } from "./outcome.js";

export interface Conclusion {
  name: string;
  tone: Tone;
  sentences: string[];
}

function ofResult(result: Verdict | Failure, ...before: string[]): Conclusion {
  const { status, explanation, hint } = result;
  // The SDK says "unrevoked", which is more than is known where a list is missing.
  const clauses =
    status === "valid" ? ["a member of the group signed this message"] : [explanation, hint];
  const sentences = clauses.flatMap((clause) => (clause ? asSentence(clause) : []));
  return { ...VERDICTS[status as VerdictStatus], sentences: [...before, ...sentences] };
}

function ofLink({ linked, setup }: Outcome): Conclusion {
  if (linked) {
    const why = setup.hasBasename
      ? "Both carry the same pseudonym. It does not say which member that is, and under another basename it would differ."
      : "Both carry the same base B and pseudonym K. No basename was given, so they share one that is not known here, or are copies of one signature.";
    return { name: "Linked", tone: "accent", sentences: ["One member made both signatures.", why] };
  }
  const sentences = setup.hasBasename
    ? [
        "Two different keys made these signatures.",
        "Both are valid under this basename, where a key always has the same pseudonym, and theirs differ.",
      ]
    : [
        "Both are valid, but nothing shows whether one member made them.",
        "Only signatures under one basename can be linked, and none was given. They may be from one member or from two.",
      ];
  return { name: "Unlinked", tone: "neutral", sentences };
}

export function conclusionOf(outcome: Outcome): Conclusion {
  const { failure, verdicts } = outcome;
  if (failure) {
    const culprit = failure.slot ? `“${LABELS[failure.slot]}”` : "A file";
    return ofResult(failure, `${culprit} cannot be used, so nothing was verified.`);
  }
  const [first, second] = verdicts as [Verdict, Verdict?];
  if (!second) return ofResult(first);
  const failed = verdicts.find(({ status }) => status !== "valid");
  if (!failed) return ofLink(outcome);
  const which = failed === first ? "first" : "second";
  return ofResult(failed, `The ${which} signature is not valid, so the two were not compared.`);
}
