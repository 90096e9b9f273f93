/** Recognising an agent's state without loading the client, which would slow every command. */

import type { FileReport, InspectOptions } from "@anonattest/sdk/epid";

const bufferOf = (file: Uint8Array) => Buffer.from(file.buffer, file.byteOffset, file.length);

/** Also if it is damaged, or of a later version. */
export function isAgentState(file: Uint8Array): boolean {
  return bufferOf(file).includes('"anonattest-agent"');
}

function secretsOf(file: Uint8Array): Record<string, string> {
  const [, saved] = /"saved":\s*"([^"]*)"/.exec(bufferOf(file).toString()) ?? [];
  return saved ? { saved: Buffer.from(saved, "base64").toString("hex") } : {};
}

export function inspectAgentState(file: Uint8Array, { showSecrets }: InspectOptions): FileReport {
  return {
    kind: "key",
    name: "an agent's state",
    purpose: "What anonattest enrol stores for attest. It may hold the device's key",
    size: file.length,
    secret: true,
    ...(showSecrets && { secrets: secretsOf(file) }),
  };
}
