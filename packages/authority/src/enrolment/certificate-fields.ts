/** What is read from one certificate. */

import { API_LIMITS } from "@anonattest/api";
import { BasicConstraints, Certificate, type RelativeDistinguishedNames } from "pkijs";

const ATTRIBUTE_NAMES: Record<string, string> = {
  "2.5.4.3": "CN",
  "2.5.4.5": "serialNumber",
  "2.5.4.6": "C",
  "2.5.4.7": "L",
  "2.5.4.8": "ST",
  "2.5.4.10": "O",
  "2.5.4.11": "OU",
};

/** Undefined if the bytes do not begin with a certificate. */
export function parseCertificate(der: Uint8Array): Certificate | undefined {
  try {
    const certificate = Certificate.fromBER(new Uint8Array(der));
    // The library parses these on first use, when a fault would be thrown at some other caller.
    for (const extension of certificate.extensions ?? []) void extension.parsedValue;
    void certificate.subjectPublicKeyInfo.parsedKey;
    return certificate;
  } catch {
    return undefined;
  }
}

export function constraintsOf({ extensions = [] }: Certificate): BasicConstraints | undefined {
  const values: unknown[] = extensions.map(({ parsedValue }) => parsedValue);
  return values.find((value) => value instanceof BasicConstraints);
}

export const isCa = (certificate: Certificate): boolean => constraintsOf(certificate)?.cA === true;

/** One line, no longer than a label, with no control characters. */
export function nameOf({ typesAndValues }: RelativeDistinguishedNames): string {
  const parts = typesAndValues.map(
    ({ type, value }) => `${ATTRIBUTE_NAMES[type] ?? type}=${value.valueBlock.value ?? "?"}`,
  );
  const line = parts.join(", ").slice(0, API_LIMITS.label);
  return line.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "?") || "an empty name";
}
