/** A message, a basename or a nonce, as a form holds it. */

/** A text box holds every line end as LF, so "crlf" is a form of its own. */
export type Form = "text" | "crlf" | "hex" | "base64" | "file" | "empty";

/** Bytes that are never guessed at: the form says what they are. */
export interface Spelt {
  form: Form;
  text: string;
  file?: File | undefined;
}

export const asText = (text: string): Spelt => ({ form: "text", text });
export const asHex = (text: string): Spelt => ({ form: "hex", text });
export const asFile = (file: File): Spelt => ({ form: "file", text: "", file });
