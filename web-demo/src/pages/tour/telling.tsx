/** What the tour says before and after each step. */

import type { VerdictStatus } from "@anonattest/api";
import type { ReactNode } from "react";
import { formatCount } from "../../lib/format.js";
import { VerdictBadge } from "../../ui/badge.js";
import { abbreviate } from "../../ui/copy.js";
import type { StepName } from "./script.js";
import type { Story } from "./story.js";

interface Step {
  name: StepName;
  title: string;
  action: string;
  before: string;
  after(story: Story): ReactNode;
}

const short = (id = "") => <code>{abbreviate(id, 12)}</code>;
const named = ({ devices }: Story, index: number) => <strong>{devices[index]}</strong>;
const verdict = (status?: VerdictStatus) => status && <VerdictBadge status={status} />;

export const STEPS: readonly Step[] = [
  {
    name: "create",
    title: "Create",
    action: "Create a group",
    before: "A group has one public key, however many devices belong to it.",
    after: ({ group }) => (
      <>
        The issuer made the EPID group <strong>{group.name}</strong>, with the id {short(group.id)}.
        Its one public key verifies every member.
      </>
    ),
  },
  {
    name: "enrol",
    title: "Enrol",
    action: "Enrol three devices",
    before: "Each simulated device makes a secret of its own, and asks to join.",
    after: (story) => (
      <>
        {named(story, 0)}, {named(story, 1)} and {named(story, 2)} each spent a token and got a
        credential. The issuer never saw their secrets.
      </>
    ),
  },
  {
    name: "attest",
    title: "Attest",
    action: "Attest",
    before: "One of them answers a fresh challenge with a signature.",
    after: (story) => (
      <>
        {named(story, 0)} signed, and the verdict is {verdict(story.first?.status)}. The log has
        attestation {short(story.first?.attestation)} and its group, but cannot tell which of the
        three it was.
      </>
    ),
  },
  {
    name: "revoke",
    title: "Revoke",
    action: "Leak and revoke its key",
    before: "Suppose that its key is extracted and posted. Revoking a key cannot be undone.",
    after: (story) => (
      <>
        The key of {named(story, 0)} is on the group’s list of revoked keys, the PrivRL. That is now
        at version {story.revocation?.version}, with{" "}
        {formatCount(story.revocation?.count ?? 0, "entry", "entries")}.
      </>
    ),
  },
  {
    name: "refuse",
    title: "Be refused",
    action: "Attest again",
    before: "The revoked device tries again, and so does another.",
    after: (story) => (
      <>
        {named(story, 0)} gets {verdict(story.refused)}, as would anyone with a copy of its key.{" "}
        {named(story, 1)} gets {verdict(story.bystander)}, and still does not reveal which member it
        is.
      </>
    ),
  },
];
