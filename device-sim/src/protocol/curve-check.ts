/** Firmware knows only its own curve's files, so it is the host that names the other. */

import { type Curve, curveOfFile, titleOf } from "../curves.js";
import type { Field, FieldName } from "./body.js";
import { DeviceError } from "./errors.js";

/** A signature is not among them: whatever it is, it gets a verdict. */
const FILES: Partial<Record<FieldName, string>> = {
  group: "group",
  key: "key",
  precomputation: "precomputation",
  credential: "credential",
  challenge: "challenge",
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
};

/** Undefined if the file is of the device's curve. */
export function explainOtherCurve(name: string, file: Uint8Array, curve: Curve) {
  const found = curveOfFile(file);
  if (found === curve) return undefined;
  const what = found === "fp256bn" ? "of FP256BN or has no header" : `of ${titleOf(found)}`;
  return `the ${name} is ${what}, but the device's firmware is for ${titleOf(curve)}`;
}

export function checkCurve(fields: readonly Field[], curve: Curve): void {
  for (const [input, file] of fields) {
    const name = FILES[input];
    const explanation = name && explainOtherCurve(name, file, curve);
    if (explanation) throw new DeviceError("other-curve", { input, explanation });
  }
}
