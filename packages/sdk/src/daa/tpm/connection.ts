/** One connection to a TPM, which owns all that it loads there and flushes it when it ends. */

import { Channel, type Command } from "./channel.js";
import { createPrimary, flushContext, startPolicySession } from "./commands.js";
import { RC, RH } from "./constants.js";
import { isRefusal, TpmRefusal } from "./errors.js";
import { flushAfterBreak, flushSigningKeys, type Inventory, type LoadedKey } from "./leftovers.js";
import { type EndorsementKind, endorsementTemplate, hasHead, type Template } from "./templates.js";
import type { TpmConnector } from "./transport.js";

export interface ConnectionSettings {
  readonly connect: TpmConnector;
  readonly timeoutSeconds: number;
  /** That of the endorsement hierarchy. */
  readonly password: Uint8Array;
  readonly signingTemplate: Template;
}

/** A search for primes can take a chip minutes. */
const RSA_PATIENCE = 10;
/** For the commands that tidy up after a break, which hold up the report of it. */
const RECOVERY_SECONDS = 5;

export class Connection {
  readonly #settings: ConnectionSettings;
  readonly #channel: Channel;
  /** What was loaded before we came. Only an exclusive connection knows. */
  readonly #found: Inventory | undefined;
  readonly #held = new Set<number>();
  #signingKey: LoadedKey | undefined;
  /** Whether a reply was lost or unreadable, so that `#held` may be wrong. */
  #isInDoubt = false;

  static async open(settings: ConnectionSettings): Promise<Connection> {
    const channel = await Channel.open(settings.connect, settings.timeoutSeconds);
    try {
      const found = channel.isExclusive ? await flushSigningKeys(channel) : undefined;
      return new Connection(settings, channel, found);
    } catch (error) {
      await channel.close();
      throw error;
    }
  }

  private constructor(settings: ConnectionSettings, channel: Channel, found?: Inventory) {
    this.#settings = settings;
    this.#channel = channel;
    this.#found = found;
  }

  async run<Result>(command: Command<Result>): Promise<Result> {
    try {
      return await this.#channel.run(command);
    } catch (error) {
      this.#isInDoubt ||= !(error instanceof TpmRefusal);
      throw error;
    }
  }

  /** Created on first use, and kept until the connection ends. */
  async signingKey(): Promise<LoadedKey> {
    this.#signingKey ??= await this.#createKey(this.#settings.signingTemplate);
    return this.#signingKey;
  }

  /**
   * One that a killed process left cannot be told from another program's, and so is never flushed.
   * If it leaves no room for a second, it is borrowed.
   */
  async endorsementKey(kind: EndorsementKind): Promise<LoadedKey> {
    const template = endorsementTemplate(kind);
    try {
      return await this.#createKey(template, kind === "rsa2048" ? RSA_PATIENCE : 1);
    } catch (error) {
      const left = this.#found?.objects.find((key) => hasHead(key.publicArea, template.head));
      if (left && isRefusal(error, RC.OBJECT_MEMORY)) return left;
      throw error;
    }
  }

  async policySession(): Promise<number> {
    return (await this.#load(startPolicySession())).handle;
  }

  /** For a session that the TPM has ended. */
  forget(handle: number): void {
    this.#held.delete(handle);
  }

  /** Does nothing to a key that was borrowed. */
  async flush(handle: number): Promise<void> {
    if (!this.#held.has(handle)) return;
    await this.run(flushContext(handle));
    this.forget(handle);
  }

  /** Never rejects, as it must not hide the error that led to it. */
  async close(): Promise<void> {
    for (const handle of [...this.#held].reverse()) await this.flush(handle).catch(() => {});
    await this.#channel.close();
    if (this.#isInDoubt || this.#held.size > 0) await this.#recover().catch(() => {});
  }

  async #recover(): Promise<void> {
    if (!this.#found) return;
    const { connect, timeoutSeconds } = this.#settings;
    const channel = await Channel.open(connect, Math.min(timeoutSeconds, RECOVERY_SECONDS));
    await flushAfterBreak(channel, this.#found).finally(() => channel.close());
  }

  async #createKey(template: Template, patience = 1): Promise<LoadedKey> {
    const command = createPrimary(template, this.#settings.password);
    const { handle, result } = await this.#load({ ...command, patience });
    return { handle, publicArea: result };
  }

  async #load<Result>(command: Command<Result>) {
    let handle: number = RH.NULL;
    const onHandle = (loaded: number) => {
      handle = loaded;
      this.#held.add(loaded);
    };
    const result = await this.run({ ...command, onHandle });
    return { handle, result };
  }
}
