/** Checks what callers give the simulator. */

import { CURVES, type Curve, titleOf } from "../curves.js";
import { checkImage } from "./boot-rom.js";
import { badInput } from "./errors.js";
import { DEFAULT_LATENCIES, type Fit, fitAccelerator } from "./fitted.js";
import { FLASH_LATENCIES, type FlashLatencies } from "./nor.js";
import { STORAGE_BYTES } from "./pico.js";
import { curveOfFlash } from "./stored-curve.js";
import type { Accelerator, InjectedFault, SimulatorOptions } from "./types.js";

export interface Setup {
  image: Uint8Array;
  flash: Uint8Array | undefined;
  flashLatencies: FlashLatencies;
  noiseSeed: number | undefined;
  saveFlash: SimulatorOptions["saveFlash"];
  fit: Fit | undefined;
}

const ACCELERATORS = ["none", "engine", "pka"];
const FAULTS = ["power-cut", "stuck-entropy", "hung-engine", "engine-error"];
const LARGEST_WORD = 2 ** 32 - 1;

function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) {
    throw badInput(`${name} is ${String(value)}: choose from ${choices.join(", ")}`);
  }
}

function checkInteger(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(value) || (value as number) < least || (value as number) > most) {
    throw badInput(`${name} is ${String(value)}: give a whole number from ${least} to ${most}`);
  }
}

export function checkBytes(name: string, value: unknown): void {
  // Not instanceof: the array may come from another realm.
  if (Object.prototype.toString.call(value) !== "[object Uint8Array]") {
    throw badInput(`${name} must be a Uint8Array`);
  }
}

function checkLatencies(latencies: object): void {
  const defaults: Record<string, object> = { ...DEFAULT_LATENCIES, flash: FLASH_LATENCIES };
  for (const [model, figures] of Object.entries(latencies)) {
    checkChoice("a model in latencies", model, Object.keys(defaults));
    for (const [name, cycles] of Object.entries(figures ?? {})) {
      checkChoice(`a name in latencies.${model}`, name, Object.keys(defaults[model] ?? {}));
      checkInteger(`latencies.${model}.${name}`, cycles, model === "flash" ? 1 : 0, LARGEST_WORD);
    }
  }
}

export function acceleratorOf({ accelerator = "none" }: SimulatorOptions): Accelerator {
  checkChoice("accelerator", accelerator, ACCELERATORS);
  return accelerator;
}

/** The curve of the committed image that these options call for. */
export function curveOf(options: SimulatorOptions): Curve {
  if (options.flash !== undefined) checkBytes("flash", options.flash);
  const stored = options.flash && curveOfFlash(options.flash);
  const { curve = stored ?? "fp256bn" } = options;
  checkChoice("curve", curve, CURVES);
  if (stored && stored !== curve) {
    const cause = `flash is that of a device on ${titleOf(stored)}, but curve is ${titleOf(curve)}`;
    throw badInput(`${cause}: leave out one of them`);
  }
  if (curve !== "fp256bn" && acceleratorOf(options) !== "none") {
    throw badInput(`no accelerator serves ${titleOf(curve)}, only FP256BN: choose none`);
  }
  return curve;
}

export function checkOptions(options: SimulatorOptions & { image: Uint8Array }): Setup {
  const { image, flash, latencies = {}, noiseSeed, pkaRadixBits, saveFlash } = options;
  checkBytes("image", image);
  checkImage(image);
  checkLatencies(latencies);
  if (noiseSeed !== undefined) checkInteger("noiseSeed", noiseSeed, 0, LARGEST_WORD);
  if (pkaRadixBits !== undefined) checkChoice("pkaRadixBits", pkaRadixBits, [256, 288]);
  if (saveFlash !== undefined && typeof saveFlash !== "function") {
    throw badInput("saveFlash must be a function");
  }
  if (flash !== undefined) {
    checkBytes("flash", flash);
    if (flash.length !== STORAGE_BYTES) {
      throw badInput(`flash has ${flash.length} bytes: give all ${STORAGE_BYTES} that were saved`);
    }
  }
  const flashLatencies = { ...FLASH_LATENCIES, ...latencies.flash };
  const fit = fitAccelerator(acceleratorOf(options), options);
  return { image, flash, flashLatencies, noiseSeed, saveFlash, fit };
}

export function checkFault(fault: InjectedFault, { fit }: Setup): void {
  checkChoice("the fault's kind", fault?.kind, FAULTS);
  if (fault.kind === "power-cut") {
    if ("afterCycles" in fault === "atFlashOperation" in fault) {
      throw badInput("a power cut takes either afterCycles or atFlashOperation");
    }
    if ("afterCycles" in fault) checkInteger("afterCycles", fault.afterCycles, 0);
    else checkInteger("atFlashOperation", fault.atFlashOperation, 1);
  } else if (fault.kind !== "stuck-entropy") {
    if (!fit) throw badInput(`${fault.kind} needs an accelerator: choose engine or pka`);
    if (fault.atOperation !== undefined) checkInteger("atOperation", fault.atOperation, 1);
  }
}
