import { AnonattestError, decodeText } from "@anonattest/sdk/epid";
import { Failure } from "./failure.js";

/** The bytes that a flag's value spells. */
export function decodeArgument(
  value: string,
  flag: string,
  form: "hex" | "base64",
  code: Failure["code"] = "usage",
): Uint8Array {
  try {
    return decodeText(value, form);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    throw new Failure(code, `${flag}: ${error.explanation}`, error.hint);
  }
}

/** Plain lower-case hex, from any spelling of it. `source` names the value in errors. */
export const parseHex = (text: string, source: string, code?: Failure["code"]): string =>
  Buffer.from(decodeArgument(text, source, "hex", code)).toString("hex");
