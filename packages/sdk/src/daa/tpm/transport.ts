/** One connection to a TPM. A signer bounds each wait, and after a failure only calls `close`. */
export interface TpmTransport {
  /** Sends a command and gives its whole reply. The signer wipes both afterwards. */
  exchange(command: Uint8Array): Promise<Uint8Array>;
  /** May be called while an exchange is waiting. */
  close(): void | Promise<void>;
  /**
   * Whether no other signer can use the objects that this connection sees while it is open. If so,
   * a signing key that is already loaded has lost its owner, and is flushed.
   */
  readonly isExclusive?: boolean;
}

/** Opens a new connection each time. */
export type TpmConnector = () => TpmTransport | Promise<TpmTransport>;
