export type EvidenceKind = "key" | "signature" | "pseudonym" | "request";

/** What the user has given so far. Each kind of evidence takes some of it. */
export interface EvidenceForm {
  /** The key, the signature or the request. */
  file?: File | undefined;
  credential?: File | undefined;
  pseudonymFrom: "text" | "signature";
  pseudonym: string;
  messageForm: "text" | "hex" | "base64" | "file";
  message: string;
  messageFile?: File | undefined;
  nonce: string;
  raw: boolean;
}

export const BLANK_FORM: EvidenceForm = {
  pseudonymFrom: "text",
  pseudonym: "",
  messageForm: "text",
  message: "",
  nonce: "",
  raw: false,
};
