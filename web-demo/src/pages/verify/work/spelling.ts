import { AnonattestError, decodeText, LIMITS } from "@anonattest/sdk/epid";
import { readExact } from "../../../files/reading.js";
import { Problem } from "../../../lib/problem.js";
import { LABELS, type Spelt, type TextSlot } from "../inputs.js";

export const utf8 = (text: string) => new TextEncoder().encode(text);

/** The exact bytes of a message, basename or nonce. */
export async function bytesOf(slot: TextSlot, { form, text, file }: Spelt): Promise<Uint8Array> {
  if (form === "file" && file) {
    return readExact(file, slot, slot === "basename" ? LIMITS.basename : LIMITS.message);
  }
  if (form === "text") return utf8(text);
  if (form === "crlf") return utf8(text.replaceAll("\n", "\r\n"));
  if (form === "file" || form === "empty" || text === "") return new Uint8Array();
  try {
    return decodeText(text, form);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    const { explanation, hint } = error;
    throw Object.assign(new Problem(`${LABELS[slot]}: ${explanation}`, hint), { explanation });
  }
}
