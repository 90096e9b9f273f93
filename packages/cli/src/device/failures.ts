/** What goes wrong with a device, in the command line's words and exit codes. */

import type { DeviceError, DeviceErrorCode } from "@anonattest/device-sim";
import type { LinkError } from "@anonattest/device-sim/node";
import { AnonattestError, explainResult, type Reason } from "@anonattest/sdk/epid";
import { EXIT_CODES, Failure } from "../failure.js";

/** The device works, and says no. The hints name commands where the client's cannot. */
const REFUSALS: Partial<Record<DeviceErrorCode, string | undefined>> = {
  "not-provisioned": "run anonattest device provision first",
  "no-key": "run anonattest device join, or device provision with --key",
  "key-present": "to give that up, run anonattest device provision with --erase-key",
  "no-join": "run the first step of anonattest device join, the one with --out",
  "basename-denied": "sign without one, or under one that device provision allowed, byte for byte",
  "sig-rl-needed": "give the current list as --sig-rl",
  "sig-rl-damaged": "give it again, or a newer one, as --sig-rl",
  "other-scheme": "device identify shows its scheme; with ECC-DAA, give the device's --group",
  "raw-denied": "leave out --raw, or provision the device with --allow-raw",
  "no-entropy": undefined,
  "no-storage": undefined,
};

/** Where the SDK's hint does not hold for a device. */
const LIBRARY_HINTS: Partial<Record<Reason, string>> = {
  "file-unsigned": "a device accepts only what its CA signed: use the signed file",
  "ca-signature": "use the files of the CA that the device was provisioned with",
  "list-older": "device identify shows the device's version and floor: use a list as new as both",
  "group-hash": "device identify shows the hashes that this firmware has",
  entropy: "restart the device",
};

function fromDevice({ code, message, hint, result, input }: DeviceError): Error {
  if (code === "too-large") return new AnonattestError(code, { input, explanation: message, hint });
  if (code === "other-curve") {
    return new AnonattestError("file-curve", { input, explanation: message, hint });
  }
  if (code in EXIT_CODES && result !== undefined) {
    const { reason, hint } = explainResult(result);
    const culprit = reason === "member-listed" ? "sigRl" : input;
    return new AnonattestError(reason, { input: culprit, hint: LIBRARY_HINTS[reason] ?? hint });
  }
  return new Failure(code in REFUSALS ? "refused" : "unavailable", message, REFUSALS[code] ?? hint);
}

/** The classes are known by name, because their module is loaded only on demand. */
export function restate(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error.name === "DeviceError") return fromDevice(error as DeviceError);
  if (error.name !== "LinkError") return error;
  return new Failure("unavailable", error.message, (error as LinkError).hint);
}
