import { useEffect, useState } from "react";
import { asSentence } from "../../lib/format.js";
import { factsOf, isCancellation } from "../../lib/problem.js";
import type { Spelt } from "../../lib/spelt.js";
import { type Inputs, isFilled, isTextSlot, SLOTS, type Slot } from "./inputs.js";
import type { GroupFacts, Note } from "./outcome.js";
import { fieldWorker } from "./services.js";

export type Notes = { [Name in Slot]?: Note };

type Value = File | Spelt;
interface Answer {
  value: Value;
  /** The group that the value was read for. */
  context: string;
  note?: Note | undefined;
  isAwaited?: true;
}

/** Undefined if the worker was stopped meanwhile. */
function ask(slot: Slot, value: Value, group: GroupFacts): Promise<Note | undefined> {
  return fieldWorker
    .call((worker) =>
      isTextSlot(slot)
        ? worker.noteOfText(slot, value as Spelt, group)
        : worker.noteOfFile(slot, value as File, group),
    )
    .catch((error) =>
      isCancellation(error) ? undefined : { error: asSentence(factsOf(error).message) },
    );
}

export function factsOfGroup(note: Note | undefined): GroupFacts {
  return { scheme: note?.scheme, curve: note?.report?.curve, groupId: note?.report?.groupId };
}

/** What each value turned out to be. A field has no note while its value is being read. */
export function useNotes(inputs: Inputs): Notes {
  const [answers, setAnswers] = useState<{ [Name in Slot]?: Answer | undefined }>({});
  const notes: Notes = {};
  for (const slot of SLOTS) {
    const answer = answers[slot];
    if (answer?.note && answer.value === inputs[slot]) notes[slot] = answer.note;
  }
  const groupNote = notes.group;

  useEffect(() => {
    for (const slot of SLOTS) {
      const [value, last] = [inputs[slot], answers[slot]];
      const group = slot === "group" ? {} : factsOfGroup(groupNote);
      const context = JSON.stringify(group);
      const record = (answer?: Answer) => setAnswers((all) => ({ ...all, [slot]: answer }));
      // One question for each field at a time, so that typing cannot build a queue.
      const awaitsGroup = slot !== "group" && inputs.group && !groupNote;
      if (last?.isAwaited || awaitsGroup) continue;
      if (!value || !isFilled(value)) {
        if (last) record();
      } else if (last?.value !== value || last.context !== context) {
        // A secret stays hidden while it is read again for another group.
        const kept = last?.value === value && last.note?.isSecret ? last.note : undefined;
        record({ value, context, note: kept, isAwaited: true });
        ask(slot, value, group).then((note) => record(note && { value, context, note }));
      }
    }
  }, [inputs, answers, groupNote]);

  return notes;
}
