/** A device has the curve of its firmware, and the simulator can run either. */

import { AnonattestError, type Curve } from "@anonattest/sdk/epid";
import { inapplicable } from "../failure.js";
import type { TargetFlags } from "./target.js";

const titleOf = (curve: string) => curve.toUpperCase();

export function checkDeviceCurve(needed: Curve | undefined, found: string, { flash }: TargetFlags) {
  if (needed === undefined || needed === found) return;
  throw new AnonattestError("file-curve", {
    input: "group",
    explanation: `this group is on ${titleOf(needed)}, but the device is on ${titleOf(found)}`,
    hint: flash
      ? "a simulated device keeps its curve: use its own group, or provision a new --flash file"
      : `use a group of the device's curve, or the firmware of: npm run firmware -- --curve ${needed}`,
  });
}

export function checkAccelerator(curve: Curve, { accelerator = "none" }: TargetFlags): void {
  if (curve === "fp256bn" || accelerator === "none") return;
  const reason = `no accelerator serves ${titleOf(curve)}, only FP256BN`;
  throw inapplicable(`--accelerator ${accelerator}`, reason, "leave it out");
}
