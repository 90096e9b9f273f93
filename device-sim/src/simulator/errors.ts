export type SimulatorErrorCode =
  /** The firmware did something that the chip, or a model, does not allow. */
  | "fault"
  | "power-lost"
  | "closed"
  /** An option, an image or an argument cannot be used. */
  | "bad-input";

/** Where a fault happened. */
export interface FaultSite {
  /** The instruction's address. */
  pc: number;
  /** The address that it accessed; its own, if the instruction itself is at fault. */
  address: number;
}

export class SimulatorError extends Error {
  override readonly name = "SimulatorError";
  readonly code: SimulatorErrorCode;
  readonly site: FaultSite | undefined;

  constructor(code: SimulatorErrorCode, message: string, site?: FaultSite) {
    super(message);
    this.code = code;
    this.site = site;
  }
}
