/** Firmware knows only its own curve's files, so it is the host that names the other. */

import { type Curve, curveOfFile, titleOf } from "../curves.js";
import type { Field, FieldName } from "./body.js";
import { DAA_BYTES } from "./constants.js";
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

function isOfOtherCurve([name, value]: Field, curve: Curve): boolean {
  const isBareKey = name === "key" && value.length === DAA_BYTES.scalar;
  return name in FILES && !isBareKey && curveOfFile(value) !== curve;
}

export function checkCurve(fields: readonly Field[], curve: Curve): void {
  const [input, file] = fields.find((field) => isOfOtherCurve(field, curve)) ?? [];
  if (!input || !file) return;
  const found = curveOfFile(file);
  const what = found === "fp256bn" ? "of FP256BN or has no header" : `of ${titleOf(found)}`;
  const explanation = `the ${FILES[input]} is ${what}, but the device's firmware is for ${titleOf(curve)}`;
  throw new DeviceError("other-curve", { input, explanation });
}
