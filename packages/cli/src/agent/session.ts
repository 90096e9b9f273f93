/** Opens the state and the signer that the flags name. */

import { CURVE_NAMES } from "@anonattest/api";
import {
  type Agent,
  type AgentOptions,
  type Curve,
  createAgent,
  deviceSigner,
  hostedSigner,
  type Signer,
} from "@anonattest/client";
import { withDevice } from "../device/connection.js";
import { hasTarget } from "../device/target.js";
import { Failure, inapplicable } from "../failure.js";
import type { Inputs } from "../files/inputs.js";
import { withStateFile } from "../files/state-file.js";
import { withTpmKeys } from "../tpm/signer.js";
import type { SignerFlags } from "./flags.js";

const STATE_FILE = {
  hint: "name the file that anonattest enrol made, or for enrol a new one",
  maxBytes: 16 * 1024 * 1024,
  waitSeconds: 30,
};

export interface Session extends Omit<AgentOptions, "store" | "signer"> {
  /** What a device is shown to be doing. */
  activity: string;
  /** Whether --flash may name a new file. */
  mayCreate: boolean;
  /** That of a simulated device which is new. */
  curve?: Curve | undefined;
}

function checkSignerFlags(flags: SignerFlags): void {
  const { tpm, flash, endorsementKind, endorsementPasswordFile, accelerator, signerOnly } = flags;
  const needs = [
    ["--endorsement-kind", endorsementKind, "--tpm", tpm],
    ["--endorsement-password-file", endorsementPasswordFile, "--tpm", tpm],
    ["--accelerator", accelerator, "--flash", flash],
    ["--signer-only", signerOnly, "--flash, --port or --socket", hasTarget(flags) || undefined],
  ] as const;
  for (const [flag, value, other, otherValue] of needs) {
    if (value === undefined || otherValue !== undefined) continue;
    throw new Failure("usage", `${flag} needs ${other}`, "without it, the key is in software");
  }
}

function requireTpmCurve(curve: Curve): void {
  if (curve === "fp256bn") return;
  const reason = `the group is on ${CURVE_NAMES[curve]}, but a TPM has only ${CURVE_NAMES.fp256bn}`;
  throw inapplicable("--tpm", reason, "leave it out, or enrol in a group on that curve");
}

function withSigner<Value>(
  flags: SignerFlags,
  { activity, mayCreate, curve }: Session,
  inputs: Inputs,
  use: (signer?: Signer) => Promise<Value>,
): Promise<Value> {
  if (flags.tpm !== undefined) {
    return withTpmKeys(flags, inputs, (open) =>
      use(
        hostedSigner((issuerName, curve) => {
          requireTpmCurve(curve);
          return open({ issuerName, counter: 0 });
        }),
      ),
    );
  }
  if (!hasTarget(flags)) return use();
  return withDevice({ ...flags, mayCreate, curve }, inputs, async ({ device, step }) => {
    const signer = deviceSigner(device, { signerOnly: flags.signerOnly });
    const [value] = await step(activity, () => use(signer));
    return value;
  });
}

export function withAgent<Value>(
  flags: SignerFlags,
  session: Session,
  inputs: Inputs,
  use: (agent: Agent) => Promise<Value>,
): Promise<Value> {
  checkSignerFlags(flags);
  const { client, maxSigRlEntries } = session;
  return withStateFile(flags.state, STATE_FILE, inputs, (store) =>
    withSigner(flags, session, inputs, async (signer) => {
      const agent = await createAgent({ store, signer, client, maxSigRlEntries });
      return use(agent).finally(() => agent.wipe());
    }),
  );
}
