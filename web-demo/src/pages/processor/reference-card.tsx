import { memo } from "react";
import { Card } from "../../ui/page.js";

const SECTIONS: Record<string, [code: string, meaning: string][]> = {
  Arithmetic: [
    [
      "Addition(D, S)",
      "D = S. A source such as F[0,2] is the sum of its registers, in F, G, H or I. D is in V, W or G, or is Fs or Gs.",
    ],
    ["Squaring(D, S)", "D = S²"],
    ["SquareRoot(D, S)", "D = √S"],
    ["Inc(D, S)", "D = S + 1"],
    ["SquareGs(D)", "D = Gs²"],
    [
      "LoadMult(S2, S1)",
      "Starts to multiply F, H or Fs by G, I or Gs. It takes 9 cycles, beside other work.",
    ],
    ["StoreMult(D)", "D = the last finished product"],
    ["MoveBank(D, S)", "Copies V to F or H, or W to G or I, under equal masks."],
  ],
  "Control and directives": [
    ["Wait(n)", "Takes n + 1 cycles. Every other instruction takes one."],
    ["Jmp(n)", "Jumps. A jump to itself halts."],
    ["For(n)", "Counts a round, and skips the next word in round n. Loops cannot nest."],
    ["Jz(n)", "Jumps if bit 0 of R is clear, and shifts R right."],
    ["NAME = 2 * M", "A constant. M, A, B, EPSILON, GAMMA and DELTA come with the field."],
    [
      ".macro name(a)",
      "Ends at .endmacro, as .repeat n does at .endrepeat, and .if and .else at .endif.",
    ],
    [".word 0x1445", "Any 16 bits."],
  ],
};

export const ReferenceCard = memo(() => (
  <Card
    title="The language"
    lead="One instruction a line. A label ends in a colon, and a comment begins with a semicolon."
  >
    <div className="columns reference">
      {Object.entries(SECTIONS).map(([title, rows]) => (
        <div key={title} className="stack tight">
          <h3>{title}</h3>
          <dl className="facts small">
            {rows.flatMap(([code, meaning]) => [
              <dt key={code}>
                <code>{code}</code>
              </dt>,
              <dd key={meaning}>{meaning}</dd>,
            ])}
          </dl>
        </div>
      ))}
    </div>
  </Card>
));
