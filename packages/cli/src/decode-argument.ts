import { AnonattestError, decodeText } from "@anonattest/sdk/epid";
import { Failure } from "./failure.js";

/** The bytes that a flag's value spells. */
export function decodeArgument(value: string, flag: string, form: "hex" | "base64"): Uint8Array {
  try {
    return decodeText(value, form);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    throw new Failure("usage", `${flag}: ${error.explanation}`, error.hint);
  }
}

/** Plain lower-case hex, from any spelling of it. `source` names the value in errors. */
export const parseHex = (text: string, source: string): string =>
  Buffer.from(decodeArgument(text, source, "hex")).toString("hex");
