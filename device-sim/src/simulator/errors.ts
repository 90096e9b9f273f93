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

export const badInput = (message: string) => new SimulatorError("bad-input", message);
export const closed = () => new SimulatorError("closed", "the simulator has been closed");
export const powerLost = () =>
  new SimulatorError("power-lost", "the simulated device lost power: restart it");

/** A fault on its way from a model to the machine, which knows where it happened. */
export class Violation extends Error {
  /** Absent if the instruction itself is at fault. */
  address: number | undefined;

  constructor(reason: string, address?: number) {
    super(reason);
    this.address = address;
  }
}

export function fault(reason: string, address?: number): never {
  throw new Violation(reason, address);
}

export const hex = (value: number, digits = 8) =>
  `0x${(value >>> 0).toString(16).padStart(digits, "0")}`;
