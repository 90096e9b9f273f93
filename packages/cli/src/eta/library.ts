/** What the eta commands share: the curve's flags, the library on demand, and its errors. */

import type * as Eta from "@anonattest/eta";
import type { Option } from "commander";
import { countOption } from "../arguments/options.js";
import { Failure } from "../failure.js";

/** The library's SECURITY_WARNING, for help texts, which must not load the library. */
export const WARNING = `For study and hardware modelling only. This pairing has about 59 bits of
security, by a 2014 estimate. Never protect real data with it.`;

export interface CurveFlags {
  m?: number;
  b?: number;
}

export const curveOptions = (): Option[] => [
  countOption(
    "--m <degree>",
    "the field: 1223 (default), 353, 271, 47, 29, 17 or 11",
    "a degree",
    1223,
    11,
  ),
  countOption("--b <bit>", "the curve's constant, where a field has two (default: 0)", "a bit", 1),
];

export interface Library {
  eta: typeof Eta;
  curve: Eta.Curve;
  /** Runs `read`, and reports what the library refuses as a fault of this flag or file. */
  blaming<T>(input: string, read: () => T): T;
}

/** Also prints the warning, to standard error. */
export async function loadLibrary({ m, b }: CurveFlags): Promise<Library> {
  const eta = await import("@anonattest/eta");
  const curve = await eta.createCurve({ m, b }).catch((error: unknown) => {
    if (!(error instanceof eta.EtaError)) throw error;
    throw new Failure(
      error.code === "no-curve" ? "usage" : "unavailable",
      error.message,
      error.hint,
    );
  });
  process.stderr.write(`warning: ${eta.SECURITY_WARNING}\n`);
  const blaming = <T>(input: string, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof eta.EtaError)) throw error;
      throw new Failure("malformed", `${input}: ${error.message}`, error.hint);
    }
  };
  return { eta, curve, blaming };
}
