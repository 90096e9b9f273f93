/** A byte stream to one device: the simulator, an emulator's process or a serial port. */
export interface Link {
  send(bytes: Uint8Array): Promise<void>;
  /**
   * The next bytes from the device, or none if it stays silent for `patienceMs`. The simulator
   * counts the device's own time, and gives up at once on firmware that is waiting for input.
   * Rejects when the link is lost.
   */
  receive(patienceMs: number): Promise<Uint8Array>;
  close(): Promise<void>;
}
