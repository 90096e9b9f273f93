import { CODES, nameOf, STATUSES } from "./constants.js";

const REPORT = "check that the firmware and this package come from one release";
const CHECK_LINE = "check the cable, and that nothing else uses the line";

/** The firmware's codes, the statuses of the library's codes, and what the host finds for itself. */
const WORDING = {
  "damaged-frame": ["the line keeps damaging frames", CHECK_LINE],
  "stray-bytes": ["the line carries bytes outside frames", CHECK_LINE],
  version: ["the device speaks another version of the protocol", REPORT],
  "unknown-command": [
    "the firmware does not have this command",
    "flash firmware that is newer, or built with this scheme",
  ],
  "bad-request": ["the device did not understand the request", REPORT],
  "out-of-order": ["the device keeps losing the request", "check its power supply"],
  "too-large": ["the request is larger than the device takes", "send less: see its limits"],
  "not-provisioned": ["the device has no CA and no group", "provision it first"],
  "no-key": ["the device has no key", "have it join its group, or provision a key"],
  "key-present": [
    "the device has a key or a pending join, which this would replace",
    "keep its terms, or provision it with other terms and allow the erasure",
  ],
  "no-join": ["the device has not asked to join", "have it make a join request first"],
  "basename-denied": [
    "the device's policy does not allow this basename",
    "sign without one, or under one that it was provisioned with",
  ],
  "sig-rl-needed": ["the device signs only with a SigRL, and has none", "load the current SigRL"],
  "sig-rl-damaged": ["the device's SigRL has changed in flash", "load it again, or a newer one"],
  "no-entropy": [
    "the device's noise source is stuck or has failed",
    "restart it; if this recurs, the hardware is faulty",
  ],
  "no-storage": [
    "the board has no storage, so it can only verify",
    "use a board with a flash driver",
  ],
  "storage-failed": [
    "the device could not write to its flash",
    "check its power supply, and try again",
  ],
  "storage-format": [
    "newer firmware, or one with another scheme or curve, wrote the device's flash",
    "flash that firmware again; or erase the chip, and with it the key",
  ],
  "other-scheme": [
    "the device is provisioned for another scheme, or for the other role in DAA",
    "see what it identifies as, or provision it again",
  ],
  "raw-denied": ["the device's policy does not allow raw messages", "sign with the envelope"],

  invalid: ["the key or credential does not fit the group", "use one issued for this group"],
  "revoked-group": ["the group is revoked", "join another group"],
  "revoked-key": ["the key is revoked", "the device needs a new one"],
  "revoked-signature": [
    "the device is on its SigRL, so it does not sign",
    "ask the issuer to lift the entry or to admit the device again",
  ],
  "revoked-pseudonym": ["the pseudonym is revoked", "ask the verifier to lift the entry"],
  "list-mismatch": [
    "the list is for another group or basename, or may not replace the device's",
    "use the group's current list",
  ],
  untrusted: ["the device's CA did not sign the file", "use the files that this CA published"],
  malformed: ["the device cannot read the file", "give it whole, as raw bytes, signed by the CA"],
  refused: [
    "the basename is reserved, or the device's accelerator or generator failed",
    "choose another basename, or restart the device",
  ],

  "other-curve": [
    "the file is of another curve than the device's firmware",
    "use files of the device's curve, or firmware that is built for theirs",
  ],
  "no-answer": [
    "the device does not answer",
    "check that it has power and runs this firmware, or wait for its last command to end",
  ],
  "bad-answer": ["the device's answer breaks the protocol", REPORT],
  "unknown-code": ["the device refused, with a code that is new", "update this package"],
  closed: ["the device was closed", "open another link"],
} as const;

/** New codes may be added. */
export type DeviceErrorCode = keyof typeof WORDING;

interface Details {
  readonly explanation?: string;
  readonly hint?: string;
  readonly result?: number;
  readonly input?: string | undefined;
}

/** A refusal by the device, or a failure to talk to it. A lost link rejects with its own error. */
export class DeviceError extends Error {
  override readonly name = "DeviceError";
  readonly code: DeviceErrorCode;
  /** What to do about it, for people. */
  readonly hint: string;
  /** The number that the device sent. The SDK's `explainResult` knows those of the library. */
  readonly result: number | undefined;
  /** The option or argument at fault, such as "sigRl", where that is known. */
  readonly input: string | undefined;

  constructor(code: DeviceErrorCode, { explanation, hint, result, input }: Details = {}) {
    super(explanation ?? WORDING[code][0]);
    this.code = code;
    this.hint = hint ?? WORDING[code][1];
    this.result = result;
    this.input = input;
  }
}

/** Undefined for a code that is not the library's. */
export const statusOf = (result: number) => STATUSES[result >> 8];

export function codeOf(result: number): DeviceErrorCode {
  const status = statusOf(result);
  return status && status !== "valid" ? status : (nameOf(CODES, result) ?? "unknown-code");
}

export function refusalOf(result: number, input?: string): DeviceError {
  return new DeviceError(codeOf(result), { result, input });
}
