/** A basename is bytes, which are usually text. */

import { API_LIMITS, fromHex, toHex, toUtf8 } from "@anonattest/api";

export interface WrittenBasename {
  form: "text" | "hex";
  text: string;
}

export const NO_BASENAME: WrittenBasename = { form: "text", text: "" };

/** Neither bytes nor a fault if it is empty. Text is taken exactly as it is. */
export function readBasename({ form, text }: WrittenBasename): {
  bytes?: Uint8Array;
  fault?: string;
} {
  const digits = text.replace(/\b0x|[\s:,]/gi, "");
  if (!(form === "hex" ? text.trim() : text)) return {};
  if (form === "hex" && !/^([\da-f]{2})+$/i.test(digits)) {
    return { fault: "Give two hex digits for each byte, or choose the form “Text”." };
  }
  if (form === "text" && text !== text.trim()) {
    return { fault: "Remove the space at its start or end. If that is meant, give it in hex." };
  }
  const bytes = form === "hex" ? fromHex(digits) : toUtf8(text);
  if (bytes.length <= API_LIMITS.basename) return { bytes };
  return { fault: `It has ${bytes.length} bytes. Shorten it to ${API_LIMITS.basename} or fewer.` };
}

/** As text only if a reader could type it back. */
export function writeBasename(bytes: Uint8Array): WrittenBasename {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const isUnclear = /[\p{C}\uFFFD]|[^\S ]|^ | $| {2}/u.test(text);
  return isUnclear ? { form: "hex", text: toHex(bytes) } : { form: "text", text };
}
