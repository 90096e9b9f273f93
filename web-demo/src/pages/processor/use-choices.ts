import { useMemo } from "react";
import { z } from "zod";
import type { Example, FieldChoice, Inputs, Setup } from "./model.js";
import { useChoice, useDraft } from "./saved.js";
import type { Catalogue } from "./work/workbench.js";

const COORDINATES = z.object({ x: z.string(), y: z.string() });
const INPUTS = z.object({
  texts: z.object({ P: z.string(), Q: z.string() }),
  hex: z.object({ P: COORDINATES, Q: COORDINATES }).optional(),
});
const FIRST_INPUTS: Inputs = { texts: { P: "alice", Q: "bob" } };

export const CYCLE_LIMITS = [1000, 100_000, 1_000_000, 10_000_000];
const FIRST_CYCLE_LIMIT = 100_000;

export const keyOfField = ({ m, b }: FieldChoice) => `${m},${b}`;

function inputsOf(json: string): Inputs {
  try {
    return INPUTS.parse(JSON.parse(json));
  } catch {
    return FIRST_INPUTS;
  }
}

/** All that the user has chosen and typed. A stored choice that is not on offer gives the first. */
export function useChoices({ examples, fields }: Catalogue) {
  const [programId, chooseProgram] = useChoice("program");
  const example = examples.find(({ id }) => id === programId) ?? (examples[0] as Example);
  const [source, setSource] = useDraft(example);

  const [fieldKey, chooseField] = useChoice("field");
  const field = fields.find((one) => keyOfField(one) === fieldKey) ?? (fields[0] as FieldChoice);

  const [limitText, chooseCycleLimit] = useChoice("cycle-limit");
  const cycleLimit = CYCLE_LIMITS.find((limit) => `${limit}` === limitText) ?? FIRST_CYCLE_LIMIT;

  const [inputsJson, setInputsJson] = useChoice("inputs");
  const setInputs = (inputs: Inputs) => setInputsJson(JSON.stringify(inputs));

  const setup: Setup = useMemo(
    () => ({ field, source, inputs: inputsOf(inputsJson), cycleLimit }),
    [field, source, inputsJson, cycleLimit],
  );
  return { example, setup, chooseProgram, setSource, chooseField, chooseCycleLimit, setInputs };
}

export type Choices = ReturnType<typeof useChoices>;
