/** Certificate files are taken apart here, so that a bundle fits and a private key is not sent. */

import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

const MOST_FILE_BYTES = 1024 * 1024;

/** The DER of every certificate in the files. Each of "roots" must be a CA's. */
export async function readCertificateFiles(
  field: "roots" | "certificates",
  files: FileArgument[],
  inputs: Inputs,
): Promise<Uint8Array[]> {
  const { describeRoot, readCertificates } = await import("@anonattest/authority/certificates");
  return files.flatMap((file) => {
    // A server's refusal is of the whole chain, so of several files none is to blame for it.
    const name = files.length > 1 ? `${field}-file` : field;
    const contents = inputs.readExact(name, file, () => MOST_FILE_BYTES);
    try {
      const certificates = readCertificates(contents, name);
      if (field === "roots") for (const der of certificates) describeRoot(der, name);
      return certificates;
    } finally {
      contents.fill(0);
    }
  });
}
