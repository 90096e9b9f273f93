import { AnonattestError } from "../../errors.js";
import { Turns } from "../turns.js";
import { Connection, type ConnectionSettings } from "./connection.js";

/**
 * Lends the TPM to one task at a time, which keeps each Commit next to its Sign. The connection opens
 * on demand, and ends after any error and when idle. So a signer that nobody closes leaves nothing
 * loaded, and lets its process exit.
 */
export class Lease {
  readonly #settings: ConnectionSettings;
  readonly #idleSeconds: number;
  readonly #turns = new Turns();
  #connection: Connection | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;

  constructor(settings: ConnectionSettings, idleSeconds: number) {
    this.#settings = settings;
    this.#idleSeconds = idleSeconds;
  }

  async use<T>(task: (connection: Connection) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new AnonattestError("tpm-closed");
    return this.#inTurn(async () => {
      try {
        this.#connection ??= await Connection.open(this.#settings);
        const result = await task(this.#connection);
        if (this.#idleSeconds === 0) await this.#disconnect();
        else this.#idleTimer = setTimeout(() => this.#release(), 1000 * this.#idleSeconds);
        return result;
      } catch (error) {
        await this.#disconnect();
        throw error;
      }
    });
  }

  /** Waits for the tasks that were given before. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#release();
  }

  #release(): Promise<void> {
    return this.#inTurn(() => this.#disconnect());
  }

  async #disconnect(): Promise<void> {
    await this.#connection?.close();
    this.#connection = undefined;
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    return this.#turns.take(() => {
      clearTimeout(this.#idleTimer);
      return action();
    });
  }
}
