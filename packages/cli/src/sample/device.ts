/** One device of the sample: a real agent, and what its operator does for it. */

import { toUtf8 } from "@anonattest/api";
import { type Agent, type Client, createAgent } from "@anonattest/client";
import { keyInState } from "@anonattest/client/leak";
import type { DeviceRecord, SampleFolder } from "./folder.js";
import type { Mishap, SampleGroup } from "./plan.js";

export interface Surroundings {
  readonly folder: SampleFolder;
  readonly operator: Client;
  /** With no token, over the socket, as any device's. */
  readonly client: Client;
  readonly signal: AbortSignal;
}

const REVOKED = ["revoked-key", "revoked-signature", "revoked-pseudonym"];

export class SampleDevice {
  readonly #around: Surroundings;
  readonly #plan: SampleGroup;
  readonly #mishap: Mishap | undefined;
  readonly #record: DeviceRecord;
  #agent: Agent | undefined;

  constructor(around: Surroundings, plan: SampleGroup, index: number) {
    const { devices } = around.folder;
    const name = `${plan.name} ${index + 1}`;
    devices[name] ??= { group: plan.name };
    this.#around = around;
    this.#plan = plan;
    this.#mishap = plan.mishaps[index];
    this.#record = devices[name];
  }

  /** Undefined while it is no member, and its group takes none. */
  async enrol(): Promise<Agent | undefined> {
    const { operator, client, signal } = this.#around;
    const record = this.#record;
    const store = {
      load: () => (record.state === undefined ? undefined : toUtf8(record.state)),
      save: (state: Uint8Array) => this.#note({ state: new TextDecoder().decode(state) }),
    };
    this.#agent ??= await createAgent({ client, store });
    if (this.#agent.enrolment?.status === "enrolled") return this.#agent;
    const { name, status, caFingerprint } = await operator.getGroup({ name: record.group });
    if (status !== "active") return undefined;
    const { tokens } = await operator.createTokens({ name, label: "sample device" });
    const basenames = this.#plan.basename ? [this.#plan.basename] : [];
    await this.#agent.enrol({ name, token: tokens[0]?.token, caFingerprint, basenames, signal });
    return this.#agent;
  }

  async attest(): Promise<void> {
    const agent = await this.enrol();
    if (!agent) return;
    const { id, status } = await agent.attest({
      audience: this.#plan.audience,
      signal: this.#around.signal,
    });
    if (REVOKED.includes(status)) await this.#note({ isRevoked: true });
    if (status !== "valid") return;
    await this.#note({ isRevoked: false });
    if (!this.#mishap || this.#record.hadMishap) return;
    await this.#revoke(this.#mishap, id as string);
    await this.#note({ hadMishap: true, isRevoked: true });
    // At once, so that a newcomer's first look has a refusal in it.
    await this.attest();
  }

  /** After a rollover, an operator gives a fresh token to each device that is not revoked. */
  async followRollover(): Promise<void> {
    if (this.#record.isRevoked) return;
    const { successor } = await this.#around.operator.getGroup({ name: this.#record.group });
    if (!successor) return;
    await this.wipe();
    await this.#note({ group: successor, state: undefined });
    await this.attest();
  }

  async wipe(): Promise<void> {
    await this.#agent?.wipe();
    this.#agent = undefined;
  }

  async #note(change: Partial<DeviceRecord>): Promise<void> {
    const before = JSON.stringify(this.#record);
    if (JSON.stringify(Object.assign(this.#record, change)) !== before)
      await this.#around.folder.save();
  }

  #revoke({ revoke, reason }: Mishap, attestation: string): Promise<unknown> {
    const { operator } = this.#around;
    const { group: name, state } = this.#record;
    if (revoke === "signature") return operator.revokeSignature({ name, attestation, reason });
    if (revoke === "pseudonym") return operator.revokePseudonym({ name, attestation, reason });
    return operator.revokeKey({ name, key: keyInState(state as string) as Uint8Array, reason });
  }
}
