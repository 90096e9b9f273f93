import { formatCount, formatNumber } from "../../lib/format.js";
import { Bar } from "../../ui/bar.js";
import { Figures } from "../../ui/facts.js";
import { Card } from "../../ui/page.js";
import { type Example, type FieldChoice, MULTIPLIER_CYCLES, type State } from "./model.js";

/** The paper's field, and its clock on a Virtex 6 (Table 6). */
const PAPER = { m: 1223, megahertz: 183.8 };
/** The Miller loop has (m + 1) / 2 rounds of seven multiplications. */
const LOOP_CYCLES = ((PAPER.m + 1) / 2) * 7 * MULTIPLIER_CYCLES;

const formatShare = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

function Comparison({ name, rows }: { name: string; rows: [string, number][] }) {
  const most = Math.max(...rows.map(([, count]) => count));
  return (
    <div className="stack tight">
      <h3>{name}</h3>
      <ul className="comparison stack tight" aria-label={name}>
        {rows.map(([label, count]) => (
          <li key={label}>
            <div className="row spread small">
              <span>{label}</span> <span>{formatNumber(count)}</span>
            </div>
            <Bar fraction={count / most} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function FiguresCard(props: State & { examples: Example[]; field: FieldChoice }) {
  const { loaded, snapshot, examples, field } = props;
  const { status, cycles, multiplierCycles, multiplications } = snapshot;
  const inPaper = (figure: "cycles" | "words") =>
    examples.flatMap(({ title, paper }): [string, number][] =>
      paper ? [[`The paper’s ${title}`, paper[figure]]] : [],
    );
  const run = status === "halted" ? "This run" : "This run, so far";
  return (
    <Card
      title="Beside the paper"
      lead="The paper leaves part of the instruction set open and prints no whole program. Ours are counts under our completion of it."
    >
      <Figures
        figures={[
          {
            name: "Multiplier use",
            value: cycles > 0 ? formatShare(multiplierCycles, cycles) : "–",
            note: `${formatNumber(multiplierCycles)} of ${formatCount(cycles, "cycle")}`,
          },
          {
            name: "Multiplications",
            value: formatNumber(multiplications),
            note: `Of ${MULTIPLIER_CYCLES} cycles each`,
          },
          {
            name: "Modelled time",
            value: `${(cycles / PAPER.megahertz).toFixed(1)} µs`,
            note: `At the paper’s ${PAPER.megahertz} MHz`,
          },
        ]}
      />
      <div className="columns comparisons">
        <Comparison name="Cycles" rows={[[run, cycles], ...inPaper("cycles")]} />
        <Comparison
          name="Words"
          rows={[["This program", loaded.words.length], ...inPaper("words")]}
        />
      </div>
      <p className="muted small">
        The paper’s figures are for m = {PAPER.m}
        {field.m !== PAPER.m && <strong>, and this run is for m = {field.m}</strong>}. It gives no
        multiplier use, but the Miller loop’s multiplications alone would fill{" "}
        {inPaper("cycles")
          .map(([, total]) => formatShare(LOOP_CYCLES, total))
          .join(" and ")}{" "}
        of its cycles.
      </p>
    </Card>
  );
}
