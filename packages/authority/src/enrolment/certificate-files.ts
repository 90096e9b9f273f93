/** Files of certificates, as people save them and as TPMs hold them. */

import { ApiError, fromBase64, fromSavedText } from "@anonattest/api";
import { parseCertificate } from "./certificate-fields.js";

const SEQUENCE = 0x30;
const LONG_LENGTH = 0x80;
const MOST_LENGTH_BYTES = 3;
const PEM_BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----([^-]*)(-----END \1-----)?/g;
const CERTIFICATE_LABEL = /^(X509 |TRUSTED )?CERTIFICATE$/;
const FORMAT_HINT = "give X.509 certificates, in DER or PEM";

/** The certificate with which `bytes` begin. None is short enough for a length of one byte. */
function leadingCertificate(bytes: Uint8Array): Uint8Array | undefined {
  const [tag, form = 0] = bytes;
  const lengthBytes = form - LONG_LENGTH;
  if (tag !== SEQUENCE || lengthBytes < 1 || lengthBytes > MOST_LENGTH_BYTES) return undefined;
  const header = 2 + lengthBytes;
  const size = header + bytes.subarray(2, header).reduce((sum, byte) => 256 * sum + byte, 0);
  const der = new Uint8Array(bytes.subarray(0, size));
  return der.length === size && parseCertificate(der) ? der : undefined;
}

/** Certificates end to end, and then the zeros or ones that fill a TPM's NV index. */
function readDer(file: Uint8Array, checkCount: (count: number) => void): Uint8Array[] | undefined {
  const certificates: Uint8Array[] = [];
  let rest = file;
  for (let der = leadingCertificate(rest); der; der = leadingCertificate(rest)) {
    checkCount(certificates.push(der));
    rest = rest.subarray(der.length);
  }
  const isPadding = rest.every((byte) => byte === 0 || byte === 0xff);
  return isPadding && certificates.length > 0 ? certificates : undefined;
}

function readBase64(text: string): Uint8Array | undefined {
  try {
    return leadingCertificate(fromBase64(text.replace(/\s/g, "")));
  } catch {
    return undefined;
  }
}

function hintAtLabel(label: string): string {
  if (label.endsWith("PRIVATE KEY")) return "keep that key secret, and give only certificates";
  return label.endsWith("REQUEST") ? "give the certificate that was issued for it" : FORMAT_HINT;
}

/**
 * The exact DER of each certificate in a file. `input` names the field in errors. Parsing is slow,
 * so it stops as soon as there are more than `most`.
 */
export function readCertificates(file: Uint8Array, input: string, most = Infinity): Uint8Array[] {
  const refusal = (cause: string, hint: string) =>
    new ApiError("bad-request", cause, hint, { input });
  const checkCount = (count: number) => {
    if (count > most)
      throw refusal("there are too many certificates", "leave out those not needed");
  };
  const binary = readDer(file, checkCount);
  if (binary) return binary;

  const text = fromSavedText(file);
  const blocks = [...text.matchAll(PEM_BLOCK)];
  checkCount(blocks.length);
  if (blocks.length === 0) {
    const damaged = "the DER is damaged or cut short, or is a key or a request and no certificate";
    throw refusal(file[0] === SEQUENCE ? damaged : "the file holds no certificate", FORMAT_HINT);
  }
  return blocks.map(([, label = "", body = "", end], index) => {
    const block = `PEM block ${index + 1}`;
    if (!CERTIFICATE_LABEL.test(label)) {
      throw refusal(`${block} is not a certificate: it is marked ${label}`, hintAtLabel(label));
    }
    const der = end && readBase64(body);
    if (der) return der;
    throw refusal(`${block} is damaged or cut short`, "copy it again, from BEGIN to END");
  });
}
