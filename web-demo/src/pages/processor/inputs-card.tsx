import { asSentences, formatCount } from "../../lib/format.js";
import { SelectField, TextAreaField, TextField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import { Toggle } from "../../ui/toggle.js";
import { type Coordinates, type Loaded, POINT_NAMES, type PointName } from "./model.js";
import { type Choices, CYCLE_LIMITS } from "./use-choices.js";

const PARTS = ["x", "y"] as const;
const NO_POINT: Coordinates = { x: "", y: "" };

export function InputsCard({ loaded, choices }: { loaded: Loaded; choices: Choices }) {
  const { setup, setInputs, chooseCycleLimit } = choices;
  const { texts, hex } = setup.inputs;
  const hashed = { P: loaded.points.P ?? NO_POINT, Q: loaded.points.Q ?? NO_POINT };

  function errorOf(name: PointName, part: keyof Coordinates) {
    const error = loaded.pointErrors[name];
    const isHere = error && (error.part ?? "y") === part;
    return isHere ? asSentences(error.message, error.hint) : undefined;
  }

  return (
    <Card title="Inputs" lead="A run starts with P in F[0,1] and Q in F[2,3], and all else zero.">
      <div className="columns points">
        {POINT_NAMES.map((name) =>
          hex ? (
            PARTS.map((part) => (
              <TextAreaField
                key={name + part}
                isCode
                label={`${part} of ${name}`}
                value={hex[name][part]}
                error={errorOf(name, part)}
                onChange={(text) =>
                  setInputs({ texts, hex: { ...hex, [name]: { ...hex[name], [part]: text } } })
                }
              />
            ))
          ) : (
            <TextField
              key={name}
              label={`${name} is the hash of`}
              value={texts[name]}
              onChange={(text) => setInputs({ texts: { ...texts, [name]: text } })}
            />
          ),
        )}
      </div>
      <Toggle
        label="Give the coordinates in hex"
        checked={hex !== undefined}
        onChange={(isHex) => setInputs({ texts, hex: isHex ? hashed : undefined })}
      />
      <SelectField
        label="Cycle limit"
        hint="A program that has not halted by then stops with a fault."
        value={String(setup.cycleLimit)}
        options={CYCLE_LIMITS.map((n) => ({ value: String(n), label: formatCount(n, "cycle") }))}
        onChange={chooseCycleLimit}
      />
    </Card>
  );
}
