import { CURVES, type SchemeName } from "@anonattest/api";
import { FlaskConical, ShieldCheck } from "lucide-react";
import { SCHEME_NAMES, schemeOnCurve } from "../../lib/vocabulary.js";
import { Button } from "../../ui/button.js";
import { Menu } from "../../ui/menu.js";
import { Empty } from "../../ui/states.js";
import type { Example, Story } from "./work/examples.js";

export const STORIES: Record<Story, { name: string; invitation: string }> = {
  valid: {
    name: "a valid signature",
    invitation: "This group was made just now. Change one letter of the message, and verify again.",
  },
  revoked: {
    name: "a revoked key",
    invitation:
      "This device's key has leaked. Clear the PrivRL and verify again: nothing else gives it away.",
  },
  linking: {
    name: "two that link",
    invitation:
      "One device signed twice under one basename. Compare the two signatures' fields below: K is the same.",
  },
};

const SCHEMES = Object.keys(SCHEME_NAMES) as SchemeName[];
const EXAMPLES = CURVES.flatMap((curve) =>
  SCHEMES.flatMap((scheme) =>
    (Object.keys(STORIES) as Story[]).map((story) => ({ scheme, curve, story })),
  ),
);

interface ExampleProps {
  onTry(example: Example): void;
}

export function ExampleMenu({ onTry }: ExampleProps) {
  const items = EXAMPLES.map((example) => ({
    label: `${schemeOnCurve(example)}: ${STORIES[example.story].name}`,
    onSelect: () => onTry(example),
  }));
  return (
    <Menu icon={FlaskConical} items={items}>
      Try an example
    </Menu>
  );
}

export function NothingYet({ onTry }: ExampleProps) {
  return (
    <Empty
      icon={ShieldCheck}
      title="Nothing to verify yet"
      actions={SCHEMES.map((scheme) => (
        <Button key={scheme} onClick={() => onTry({ scheme, curve: CURVES[0], story: "valid" })}>
          Try {SCHEME_NAMES[scheme]}
        </Button>
      ))}
    >
      Give a group key, a signature and its message, and each check appears here. With no files at
      hand, try an example.
    </Empty>
  );
}
