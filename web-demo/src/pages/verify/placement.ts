/** Puts several files into their fields, and leaves to the user each that is in doubt. */

import { type Inputs, isFilled, LABELS, placing, type Slot } from "./inputs.js";
import type { Candidate } from "./outcome.js";

export interface Placement {
  change: Partial<Inputs>;
  /** A sentence for each file that was placed. */
  placed: string[];
  unplaced: Candidate[];
}

function withRivals(candidate: Candidate, all: Candidate[], inputs: Inputs): Candidate {
  if (candidate.doubt) return candidate;
  const slot = candidate.slots[0] as Slot;
  const hasRival = all.some(
    (other) => other !== candidate && !other.doubt && other.slots[0] === slot,
  );
  if (slot === "signature" && (hasRival || (inputs.isLinking && inputs.signature))) {
    const doubt = "It is one of several signatures, and does not say which message is its own.";
    return { ...candidate, slots: [slot, "otherSignature"], doubt };
  }
  const doubt = `Another of these files is also for “${LABELS[slot]}”, which takes one.`;
  return hasRival ? { ...candidate, doubt } : candidate;
}

export function place(candidates: Candidate[], inputs: Inputs): Placement {
  const placement: Placement = { change: {}, placed: [], unplaced: [] };
  const all = candidates.map((candidate) => withRivals(candidate, candidates, inputs));
  const mayBeMessage = all.filter(
    ({ slots }) => slots.includes("message") || slots.includes("otherSignature"),
  );
  const isMessageOpen = mayBeMessage.length === 1 && !isFilled(inputs.message);
  for (const candidate of all) {
    const { file, slots, doubt, isUnknown } = candidate;
    const slot = slots[0];
    if (!slot || (doubt && !(isUnknown && isMessageOpen))) {
      placement.unplaced.push(candidate);
      continue;
    }
    Object.assign(placement.change, placing(slot, file));
    const reason = isUnknown ? ", as a guess: it is no key, list or signature" : "";
    const loss = isFilled(inputs[slot]) ? ", in place of what was there" : "";
    placement.placed.push(`${file.name} went to “${LABELS[slot]}”${reason}${loss}.`);
  }
  return placement;
}
