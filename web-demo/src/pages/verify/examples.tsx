import type { SchemeName } from "@anonattest/api";
import { FlaskConical, ShieldCheck } from "lucide-react";
import { SCHEME_NAMES } from "../../lib/vocabulary.js";
import { Button } from "../../ui/button.js";
import { Menu } from "../../ui/menu.js";
import { Empty } from "../../ui/states.js";
import type { Story } from "./work/examples.js";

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

interface ExampleProps {
  onTry(scheme: SchemeName, story: Story): void;
}

export function ExampleMenu({ onTry }: ExampleProps) {
  const items = SCHEMES.flatMap((scheme) =>
    (Object.keys(STORIES) as Story[]).map((story) => ({
      label: `${SCHEME_NAMES[scheme]}: ${STORIES[story].name}`,
      onSelect: () => onTry(scheme, story),
    })),
  );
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
        <Button key={scheme} onClick={() => onTry(scheme, "valid")}>
          Try {SCHEME_NAMES[scheme]}
        </Button>
      ))}
    >
      Give a group key, a signature and its message, and each check appears here. With no files at
      hand, try an example.
    </Empty>
  );
}
