import { asText, type Spelt } from "../../../lib/spelt.js";

export type EvidenceKind = "key" | "signature" | "pseudonym" | "request";

/** What the user has given so far. Each kind of evidence takes some of it. */
export interface EvidenceForm {
  /** The key, the signature or the request. */
  file?: File | undefined;
  credential?: File | undefined;
  pseudonymFrom: "text" | "signature";
  pseudonym: string;
  message: Spelt;
  nonce: string;
  raw: boolean;
}

export const BLANK_FORM: EvidenceForm = {
  pseudonymFrom: "text",
  pseudonym: "",
  message: asText(""),
  nonce: "",
  raw: false,
};
