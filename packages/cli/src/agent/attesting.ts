import { API_LIMITS, type AttestResult, ClientError, createClient } from "@anonattest/client";
import type { Verdict } from "@anonattest/sdk/epid";
import { type AllowListFlags, readAllowList } from "../arguments/allow-list.js";
import { EXIT_CODES } from "../failure.js";
import { type FileArgument, requireExisting } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { verdictLines } from "../signatures/verdicts.js";
import { showJson, showText } from "../terminal/escaping.js";
import { factLines, printLines } from "../terminal/printing.js";
import { restate } from "./failures.js";
import { requireServer, type ServerFlags, type SignerFlags } from "./flags.js";
import { withAgent } from "./session.js";

export interface AttestFlags extends ServerFlags, SignerFlags, AllowListFlags {
  audience?: string;
  nonce?: string;
  payload?: string;
  payloadFile?: FileArgument;
  payloadHex?: Uint8Array;
  payloadBase64?: Uint8Array;
  maxSigRlEntries?: number;
}

function linesOf(result: AttestResult): string[] {
  const facts = factLines([
    ["attestation", result.id],
    ["token", result.token],
  ]);
  return [...verdictLines(result as Verdict), ...facts].map(showText);
}

export async function runAttest(flags: AttestFlags, inputs: Inputs): Promise<number> {
  const { audience, nonce, maxSigRlEntries, json } = flags;
  const client = createClient({ url: requireServer(flags) });
  requireExisting(flags.state, "anonattest enrol makes the file");
  const payload = flags.payloadFile
    ? inputs.readExact("message", flags.payloadFile, () => API_LIMITS.payload)
    : (flags.payload ?? flags.payloadHex ?? flags.payloadBase64);
  const basenames = readAllowList(flags, inputs);
  const session = { client, maxSigRlEntries, activity: "attesting", mayCreate: false };
  try {
    const result = await withAgent(flags, session, inputs, (agent) =>
      agent.attest({ payload, audience, nonce, basenames }),
    );
    printLines(json ? [showJson(JSON.stringify(result))] : linesOf(result));
    return EXIT_CODES[result.status];
  } catch (error) {
    if (error instanceof ClientError && error.code !== "refused") {
      const { code: status, reason, message: explanation, hint } = error;
      printLines([json ? showJson(JSON.stringify({ status, reason, explanation, hint })) : status]);
    }
    throw restate(error, flags.state, inputs);
  }
}
